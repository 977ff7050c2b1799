import type { Change, Changes } from '../../../contract/report/insights.js';
import type { Traffic } from '../traffic.js';
import { type Calendar, firstWhere } from './calendar.js';
import { chanceOf, deviance, pool, type Sample } from './significance.js';
import { countPages } from './tally.js';

const WEEK = 7;
const FEWEST_WEEKS = 2;
const MOST_WEEKS = 4;
const MOST_CHANGES = 3;
/** The share of nights on which steady traffic may show a change, over all the tests together. */
const FALSE_ALARMS = 0.05;
/** A change smaller than these is not worth a reader's time, however certain. */
const SMALLEST_DIFFERENCE = 10;
const SMALLEST_RATIO = 1.25;

interface Series {
  subject: Pick<Change, 'kind' | 'page' | 'source'>;
  /** By day, the day in question last. */
  samples: Sample[];
}

/** The earlier days of the last day's weekday. A day with no traffic at all is an outage, and no yardstick. */
function sameWeekdays(sessions: number[]): number[] {
  return Array.from({ length: MOST_WEEKS }, (_, week) => sessions.length - 1 - WEEK * (week + 1)).filter(
    (day) => sessions[day] > 0,
  );
}

/** Everything that is counted on enough sessions to be able to change. */
function* seriesOf(traffic: Traffic, calendar: Calendar, sessions: number[]): Generator<Series> {
  const { firstSessions, midnights } = calendar;
  const compared = [sessions.length - 1, ...sameWeekdays(sessions)];
  const isBusy = (countOn: (day: number) => number): boolean =>
    compared.some((day) => countOn(day) >= SMALLEST_DIFFERENCE);
  const samplesOf = (countOn: (day: number) => number, trialsOn = (day: number) => sessions[day]): Sample[] =>
    sessions.map((_, day) => ({ count: countOn(day), trials: trialsOn(day) }));

  yield { subject: { kind: 'sessions' }, samples: sessions.map((count) => ({ count, trials: 1 })) };

  const pages = sessions.map((_, day) => countPages(traffic, firstSessions[day], firstSessions[day + 1]));
  for (const [id, page] of traffic.pages.names.entries()) {
    const seenOn = (day: number): number => pages[day].seen[id];
    if (!isBusy(seenOn)) continue;
    yield { subject: { kind: 'page', page }, samples: samplesOf(seenOn) };
    yield { subject: { kind: 'exits', page }, samples: samplesOf((day) => pages[day].exits[id], seenOn) };
  }

  const sources = sessions.map((_, day) => {
    const counts = new Int32Array(traffic.labels.size);
    for (const source of traffic.source.subarray(firstSessions[day], firstSessions[day + 1]))
      counts[source]++;
    return counts;
  });
  for (const [id, source] of traffic.labels.names.entries()) {
    const cameOn = (day: number): number => sources[day][id];
    if (isBusy(cameOn)) yield { subject: { kind: 'source', source }, samples: samplesOf(cameOn) };
  }

  const broken = sessions.map(() => new Map<string, number>());
  for (const { page, time } of traffic.broken) {
    const day = firstWhere(0, midnights.length, (index) => midnights[index] > time) - 1;
    if (day in broken) broken[day].set(page, (broken[day].get(page) ?? 0) + 1);
  }
  for (const page of [...broken[broken.length - 1].keys()].sort()) {
    const metOn = (day: number): number => broken[day].get(page) ?? 0;
    if (isBusy(metOn)) yield { subject: { kind: 'broken', page }, samples: samplesOf(metOn, () => 1) };
  }
}

/** How many times more the series has varied within each weekday than chance alone would make it. */
function spreadOf(history: Sample[], model: 'poisson' | 'binomial'): { spread: number; freedom: number } {
  let total = 0;
  let freedom = 0;
  for (let weekday = 0; weekday < WEEK; weekday++) {
    const samples = history.filter(({ trials }, day) => day % WEEK === weekday && trials > 0);
    if (samples.length < 2) continue;
    total += deviance(samples, model);
    freedom += samples.length - 1;
  }
  return { spread: Math.max(1, total / Math.max(1, freedom)), freedom: Math.max(1, freedom) };
}

function standsOut(value: number, earlier: number[], usual: number): number {
  if (value >= usual * SMALLEST_RATIO && value > Math.max(...earlier)) return 1;
  if (value <= usual / SMALLEST_RATIO && value < Math.min(...earlier)) return -1;
  return 0;
}

function changeIn({ subject, samples }: Series, sessions: number[], allowed: number): Change | undefined {
  const today = samples[samples.length - 1];
  const earlier = sameWeekdays(sessions)
    .map((day) => samples[day])
    .filter(({ trials }) => trials > 0);
  if (today.trials === 0 || earlier.length < FEWEST_WEEKS) return undefined;
  const before = pool(earlier);
  const isRate = subject.kind === 'exits';
  const usual = isRate ? (before.count / before.trials) * today.trials : before.count / earlier.length;
  if (Math.abs(today.count - usual) < SMALLEST_DIFFERENCE) return undefined;

  // Both share and count must move, or one page's surge would report a fall in every other page.
  const rateOf = ({ count, trials }: Sample): number => count / trials;
  const direction = standsOut(rateOf(today), earlier.map(rateOf), rateOf(before));
  const counts = earlier.map(({ count }) => count);
  if (direction === 0 || (!isRate && standsOut(today.count, counts, usual) !== direction)) return undefined;

  const model = subject.kind === 'sessions' || subject.kind === 'broken' ? 'poisson' : 'binomial';
  const history = samples.slice(0, -1).map((sample, day) => (sessions[day] > 0 ? sample : pool([])));
  const { spread, freedom } = spreadOf(history, model);
  if (chanceOf(deviance([today, before], model) / spread, freedom) > allowed) return undefined;
  return { ...subject, sessions: today.count, usual, ...(isRate && { of: today.trials }) };
}

/** Compares the last whole day with the same weekday of the weeks before. */
export function findChanges(traffic: Traffic, calendar: Calendar): Changes {
  const { days, firstSessions } = calendar;
  const sessions = days.map((_, day) => firstSessions[day + 1] - firstSessions[day]);
  const weeksCompared = sameWeekdays(sessions).length;
  if (weeksCompared < FEWEST_WEEKS) return { day: days.at(-1), weeksCompared: 0, found: [] };

  // The total gets a fifth of the allowance to itself, so that a site of many pages does not drown it.
  const [total, ...parts] = seriesOf(traffic, calendar, sessions);
  const found = [
    changeIn(total, sessions, FALSE_ALARMS / 5),
    ...parts.map((series) => changeIn(series, sessions, (FALSE_ALARMS * 4) / 5 / parts.length)),
  ]
    .filter((change) => change !== undefined)
    .sort((a, b) => Math.abs(b.sessions - b.usual) - Math.abs(a.sessions - a.usual));
  return { day: days.at(-1), weeksCompared, found: found.slice(0, MOST_CHANGES) };
}
