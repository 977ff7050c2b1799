import { indices, sum } from '../../../support/arrays.js';
import { WEEK } from '../forecast/daily.js';
import type { WholeDay } from '../insights/calendar.js';
import { bestFits, chanceOfSame, countPoints, type PatternFit, type DayPoint, ratePoints } from './onset.js';
import type { Series } from './series.js';

/** In days, longest first. The shorter ones see past an earlier change, which would pass for noise. */
export const WINDOWS = [12 * WEEK, 6 * WEEK, 3 * WEEK];
export const BASELINE = 4 * WEEK;
/** An older shift is no news. */
const OLDEST_SHIFT = 4 * WEEK;
/** All the first days, shapes and windows that are tried come to about this many separate tests. */
const TRIES = 8;
/** The chance that is asked of a part's count, once its share has been seen to move, or the other way round. */
const SECOND_OPINION = 0.01;
/** A change smaller than these is not worth a reader's time, however certain. */
const SMALLEST = { sessions: 10, ratio: 1.25, shareOfSite: 0.01 };

/** A change in one series. Days are indexes into the calendar. */
export interface Finding {
  series: Series;
  fit: PatternFit;
  /** The trend may have begun before the first day compared. */
  isOlder: boolean;
  counted: number[];
  before: number[];
  /** Its sessions on the counted days, and what the same weekdays before would have given. */
  sessions: number;
  usual: number;
}

export const sumOn = (days: number[], counts: number[]): number => sum(days.map((day) => counts[day]));

export const sameWeekday = (calendar: WholeDay[], days: number[], day: number): number[] =>
  days.filter((other) => (calendar[day].number - calendar[other].number) % WEEK === 0);

/** What the days `before` would have given on a day: the mean of its weekday, or their rate. */
export function usualOn(
  calendar: WholeDay[],
  { counts, of }: Pick<Series, 'counts' | 'of'>,
  before: number[],
  day: number,
): number {
  const alike = sameWeekday(calendar, before, day);
  const hasAlike = of ? sumOn(alike, of.counts) > 0 : alike.length > 0;
  const days = hasAlike ? alike : before;
  return sumOn(days, counts) * (of ? of.counts[day] / sumOn(days, of.counts) : 1 / days.length);
}

/** Another series on a finding's days. */
export function alongside(calendar: WholeDay[], finding: Finding, series: Series): Finding {
  const { counted, before } = finding;
  const usual = sum(counted.map((day) => usualOn(calendar, series, before, day)));
  return { ...finding, series, sessions: sumOn(counted, series.counts), usual };
}

export const dailyExcess = ({ sessions, usual, counted }: Finding): number =>
  Math.abs(sessions - usual) / counted.length;

export function differsMuch(a: number, b: number): boolean {
  return Math.max(a, b) >= SMALLEST.ratio * Math.min(a, b);
}

function measure(calendar: WholeDay[], series: Series, fit: PatternFit, first: number): Finding | undefined {
  const last = calendar[calendar.length - 1].number;
  const between = (from: number, to: number): number[] =>
    indices(calendar.length).filter((day) => calendar[day].number >= from && calendar[day].number < to);
  const isTrend = fit.shape === 'trend';
  const isOlder = isTrend && fit.began < first + WEEK;
  // A longer window can tell when it began.
  if (isOlder && first > calendar[0].number) return undefined;
  if (!isTrend && last - fit.began >= OLDEST_SHIFT) return undefined;
  // A rate has no value on a day without its visits, so its own last day may be an earlier one.
  if (fit.shape === 'day' && fit.began !== last) return undefined;
  const since = isTrend ? last - WEEK + 1 : fit.began;
  const counted = between(since, Infinity);
  const before = isOlder
    ? between(first, Math.min(since, first + WEEK))
    : between(Math.max(first, fit.began - BASELINE), fit.began);
  if (before.length < WEEK - Number(isOlder)) return undefined;
  if (!isTrend && counted.some((day) => sameWeekday(calendar, before, day).length === 0)) return undefined;
  const usual = sum(counted.map((day) => usualOn(calendar, series, before, day)));
  return { series, fit, isOlder, counted, before, sessions: sumOn(counted, series.counts), usual };
}

function isWorthTelling(calendar: WholeDay[], finding: Finding, totals: number[]): boolean {
  const { series, fit, counted, before, sessions, usual } = finding;
  const { kind } = series.subject;
  const isMinor = kind === 'page' || kind === 'source' || kind === 'exits';
  const least = Math.max(SMALLEST.sessions, isMinor ? SMALLEST.shareOfSite * sumOn(counted, totals) : 0);
  if (!(fit.direction * (sessions - usual) >= least) || (kind === 'broken' && fit.direction < 0))
    return false;
  const size = series.of && sumOn(counted, series.of.counts);
  // A loss that goes from 80% to 90% halves those who go on.
  if (!differsMuch(sessions, usual) && !(size && differsMuch(size - sessions, size - usual))) return false;
  if (kind === 'page' || kind === 'source') {
    const usualTotal = sum(counted.map((day) => usualOn(calendar, { counts: totals }, before, day)));
    if (!differsMuch(sessions * (usualTotal - usual), usual * (sumOn(counted, totals) - sessions)))
      return false;
  }
  const levelOn = (day: number): number => series.counts[day] / (series.of?.counts[day] ?? 1);
  const isReached = (day: number): boolean => fit.direction * (levelOn(day) - levelOn(counted[0])) >= 0;
  return fit.shape !== 'day' || !sameWeekday(calendar, before, counted[0]).some(isReached);
}

/** What is searched for a pattern, and what must then show it too. */
function testsOf(
  { subject, counts, of }: Series,
  days: number[],
  totals: number[],
): [DayPoint[], DayPoint[]?][] {
  if (of) return [[ratePoints(days, counts, of.counts)]];
  const count = countPoints(days, counts);
  if (subject.kind === 'sessions' || subject.kind === 'broken') return [[count]];
  // Both share and count must move, or one page's surge would report a fall in every other page.
  const share = ratePoints(days, counts, totals);
  if (subject.kind === 'page') return [[share, count]];
  // A source that stops shows best in its count. Conversions matter even where they only follow the visits.
  return [[share, count], subject.kind === 'goal' ? [count] : [count, share]];
}

/** The change in a series, if it has one that steady traffic would show with no more than the `allowed` chance. */
export function detect(
  calendar: WholeDay[],
  series: Series,
  totals: number[],
  allowed: number,
): Finding | undefined {
  const days = calendar.map(({ number }) => number);
  const firsts = new Set(WINDOWS.map((length) => days.find((day) => day > days[days.length - 1] - length)!));
  const tests = testsOf(series, days, totals);
  for (const first of firsts) {
    const within = (points: DayPoint[]): DayPoint[] => points.filter(({ day }) => day >= first);
    for (const [points, second] of tests) {
      for (const fit of bestFits(within(points))) {
        if (!fit.holds || !(fit.chance * TRIES * tests.length <= allowed)) continue;
        if (second && chanceOfSame(within(second), fit) > SECOND_OPINION) continue;
        const finding = measure(calendar, series, fit, first);
        if (finding && isWorthTelling(calendar, finding, totals)) return finding;
      }
    }
  }
  return undefined;
}
