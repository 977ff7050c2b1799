import type { Change, Changes } from '../../../contract/report/changes.js';
import type { Traffic } from '../traffic/index.js';
import type { Calendar } from './calendar.js';
import { type Series, seriesOf } from './series.js';
import { chanceOf, deviance, pool, type Sample } from './significance.js';

const WEEK = 7;
const FEWEST_WEEKS = 2;
const MOST_WEEKS = 4;
const MOST_CHANGES = 3;
/** The share of nights on which steady traffic may show a change, over all the tests together. */
const FALSE_ALARMS = 0.05;
/** A change smaller than these is not worth a reader's time, however certain. */
const SMALLEST_DIFFERENCE = 10;
const SMALLEST_RATIO = 1.25;

/** The earlier days of the last day's weekday. A day with no traffic at all is an outage, and no yardstick. */
function sameWeekdays(sessions: number[]): number[] {
  return Array.from({ length: MOST_WEEKS }, (_, week) => sessions.length - 1 - WEEK * (week + 1)).filter(
    (day) => sessions[day] > 0,
  );
}

/** How many times more the series has varied within each weekday than chance alone would make it. */
function spreadOf(history: Sample[], model: 'poisson' | 'binomial'): { spread: number; freedom: number } {
  let total = 0;
  let freedom = 0;
  for (let weekday = 0; weekday < WEEK; weekday++) {
    const samples = history.filter(({ size }, day) => day % WEEK === weekday && size > 0);
    if (samples.length < 2) continue;
    total += deviance(samples, model);
    freedom += samples.length - 1;
  }
  return { spread: Math.max(1, total / Math.max(1, freedom)), freedom: Math.max(1, freedom) };
}

/** 1 for a value above all the earlier ones and well above their mean, -1 for one below, or else 0. */
function standsOut(value: number, earlier: number[], usual: number): number {
  if (value >= usual * SMALLEST_RATIO && value > Math.max(...earlier)) return 1;
  if (value <= usual / SMALLEST_RATIO && value < Math.min(...earlier)) return -1;
  return 0;
}

function changeIn({ subject, samples }: Series, sessions: number[], allowed: number): Change | undefined {
  const today = samples[samples.length - 1];
  const earlier = sameWeekdays(sessions)
    .map((day) => samples[day])
    .filter(({ size }) => size > 0);
  if (today.size === 0 || earlier.length < FEWEST_WEEKS) return undefined;
  const before = pool(earlier);
  const isRate = subject.kind === 'exits';
  const usual = isRate ? (before.count / before.size) * today.size : before.count / earlier.length;
  if (Math.abs(today.count - usual) < SMALLEST_DIFFERENCE) return undefined;

  // Both share and count must move, or one page's surge would report a fall in every other page.
  const rateOf = ({ count, size }: Sample): number => count / size;
  const direction = standsOut(rateOf(today), earlier.map(rateOf), rateOf(before));
  const counts = earlier.map(({ count }) => count);
  if (direction === 0 || (!isRate && standsOut(today.count, counts, usual) !== direction)) return undefined;

  const model = subject.kind === 'sessions' || subject.kind === 'broken' ? 'poisson' : 'binomial';
  const history = samples.slice(0, -1).map((sample, day) => (sessions[day] > 0 ? sample : pool([])));
  const { spread, freedom } = spreadOf(history, model);
  if (chanceOf(deviance([today, before], model) / spread, freedom) > allowed) return undefined;
  return { ...subject, sessions: today.count, usual, ...(isRate && { of: today.size }) };
}

/** Compares the last whole day with the same weekday of the weeks before. */
export function findChanges(traffic: Traffic, calendar: Calendar): Changes {
  const { days, firstSessions } = calendar;
  const sessions = days.map((_, day) => firstSessions[day + 1] - firstSessions[day]);
  const weeksCompared = sameWeekdays(sessions).length;
  if (weeksCompared < FEWEST_WEEKS) return { day: days.at(-1), weeksCompared: 0, found: [] };

  const total: Series = {
    subject: { kind: 'sessions' },
    samples: sessions.map((count) => ({ count, size: 1 })),
  };
  const parts = seriesOf(traffic, calendar, {
    days: [days.length - 1, ...sameWeekdays(sessions)],
    fewest: SMALLEST_DIFFERENCE,
  });
  // The total gets a fifth of the allowance to itself, so that a site of many pages does not drown it.
  const found = [
    changeIn(total, sessions, FALSE_ALARMS / 5),
    ...parts.map((series) => changeIn(series, sessions, (FALSE_ALARMS * 4) / 5 / parts.length)),
  ]
    .filter((change) => change !== undefined)
    .sort((a, b) => Math.abs(b.sessions - b.usual) - Math.abs(a.sessions - a.usual));
  return { day: days.at(-1), weeksCompared, found: found.slice(0, MOST_CHANGES) };
}
