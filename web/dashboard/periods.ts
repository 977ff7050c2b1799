// Spans of whole days on a site's calendar: the presets, stepping between them, and what each is compared with.
import { DAY } from '../../support/time.js';
import { dayAt, isoDay, offsetAt } from '../../support/zones.js';

/** The first and last day, as YYYY-MM-DD. */
export interface DateSpan {
  from: string;
  to: string;
}

export interface Calendar {
  timeZone: string;
  now: number;
  today: string;
  /** The days of the site's first and latest visit, if it has any. */
  recorded?: DateSpan;
}

/** A preset moves on with the days, so an address keeps its name in place of its dates. */
export interface ChosenPeriod extends DateSpan {
  preset?: Preset;
}

/** Months since the year 0. */
const monthOf = (day: string): number => 12 * Number(day.slice(0, 4)) + Number(day.slice(5, 7)) - 1;
const dayOfMonth = (month: number, date: number): string =>
  isoDay(Date.UTC(Math.floor(month / 12), month % 12, date) / DAY);
const monthEnd = (month: number): string => dayOfMonth(month + 1, 0);
const moved = (day: string, days: number): string => isoDay(Date.parse(day) / DAY + days);
const isWholeMonths = ({ from, to }: DateSpan): boolean =>
  from.endsWith('-01') && to === monthEnd(monthOf(to));
const daysBetween = (from: string, to: string): number => (Date.parse(to) - Date.parse(from)) / DAY;

export const daysIn = ({ from, to }: DateSpan): number => daysBetween(from, to) + 1;
export const includes = ({ from, to }: DateSpan, day: string): boolean => from <= day && day <= to;

export const covers = (outer: DateSpan, { from, to }: DateSpan): boolean =>
  includes(outer, from) && includes(outer, to);

/** Without the days that are still to come. */
export const soFar = (period: DateSpan, { today }: Calendar): DateSpan =>
  includes(period, today) ? { from: period.from, to: today } : period;

const daysUpTo = (to: string, days: number): DateSpan => ({ from: moved(to, 1 - days), to });

const monthsUpTo = (last: number, months: number): DateSpan => ({
  from: dayOfMonth(last + 1 - months, 1),
  to: monthEnd(last),
});

export const PRESETS = {
  today: ['Today', ({ today }) => daysUpTo(today, 1)],
  yesterday: ['Yesterday', ({ today }) => daysUpTo(moved(today, -1), 1)],
  '7-days': ['Last 7 days', ({ today }) => daysUpTo(today, 7)],
  '30-days': ['Last 30 days', ({ today }) => daysUpTo(today, 30)],
  '90-days': ['Last 90 days', ({ today }) => daysUpTo(today, 90)],
  month: ['This month', ({ today }) => monthsUpTo(monthOf(today), 1)],
  'last-month': ['Last month', ({ today }) => monthsUpTo(monthOf(today) - 1, 1)],
  '12-months': ['Last 12 months', ({ today }) => monthsUpTo(monthOf(today), 12)],
  all: ['All time', knownPeriod],
} satisfies Record<string, [label: string, period: (calendar: Calendar) => DateSpan]>;

export type Preset = keyof typeof PRESETS;

export const presetPeriod = (preset: Preset, calendar: Calendar): ChosenPeriod => ({
  ...PRESETS[preset][1](calendar),
  preset,
});

export function calendarAt(
  now: number,
  timeZone: string,
  firstVisit?: number,
  latestVisit?: number,
): Calendar {
  const [today, from, to] = [now, firstVisit, latestVisit].map((time = now) => isoDay(dayAt(time, timeZone)));
  return { timeZone, now, today, recorded: latestVisit === undefined ? undefined : { from, to } };
}

/** The days that the records speak of. A day outside them had no known number of visits, rather than none. */
export function knownPeriod(calendar: Calendar): DateSpan {
  const { today, recorded } = calendar;
  return isDormant(calendar) ? recorded! : { from: recorded?.from ?? today, to: today };
}

/** Its latest visit is over two weeks old, as in an imported history. */
export const isDormant = ({ today, recorded }: Calendar): boolean =>
  recorded !== undefined && daysBetween(recorded.to, today) > 14;

/** Where an address names no dates: the latest 30 days that have something to show. */
export function openingPeriod(calendar: Calendar): ChosenPeriod {
  const known = knownPeriod(calendar);
  const days = daysIn(known);
  if (isDormant(calendar)) return daysUpTo(known.to, Math.min(days, 30));
  return presetPeriod(days === 1 ? 'today' : days <= 7 ? '7-days' : '30-days', calendar);
}

/** The period of the same length just before or after. Whole months stay whole months. */
export function neighbour(period: DateSpan, direction: -1 | 1): DateSpan {
  const { from, to } = period;
  if (isWholeMonths(period)) {
    const months = monthOf(to) - monthOf(from) + 1;
    return monthsUpTo(monthOf(to) + direction * months, months);
  }
  return daysUpTo(moved(to, direction * daysIn(period)), daysIn(period));
}

export function yearBefore(period: DateSpan): DateSpan {
  const [from, to] = [period.from, period.to].map((day) => {
    const [month, date] = [monthOf(day) - 12, Number(day.slice(8))];
    return date > Number(monthEnd(month).slice(8)) ? monthEnd(month) : dayOfMonth(month, date);
  });
  return { from, to: isWholeMonths(period) ? monthEnd(monthOf(to)) : to };
}

/**
 * Of another period, as much as has passed of one that is still running: as many days, and the last of them
 * up to the time that the site's clock shows now. Undefined where that is all of it.
 */
export function samePart(
  running: DateSpan,
  other: DateSpan,
  { today, now, timeZone }: Calendar,
): (DateSpan & { until: number }) | undefined {
  if (!includes(running, today)) return undefined;
  const to = moved(other.from, daysBetween(running.from, today));
  if (to > other.to) return undefined;
  const then = now - daysBetween(to, today) * DAY;
  return { from: other.from, to, until: then + offsetAt(now, timeZone) - offsetAt(then, timeZone) };
}
