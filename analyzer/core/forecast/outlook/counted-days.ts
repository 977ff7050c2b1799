// Counts by the hour of the site's clock. Days are counted from 1970, and hour `24 * day + 15` begins at 15:00.
import type { Measure } from '../../../../contract/outlook.js';
import type { TrafficPoint } from '../../../../contract/traffic.js';
import { DAY, HOUR } from '../../../../support/time.js';

export const HOURS = 24;

/** Each measure has a count for each of the 24 hours of the clock. */
export interface CountedDay extends Record<Measure, number[]> {
  /** Its midnight, in milliseconds since 1970. */
  start: number;
  /** How often the clock shows each hour: once, but for one that a clock change skips or repeats. */
  lengths: number[];
}

export type DaysByHour = ReadonlyMap<number, CountedDay>;

export const dayOfHour = (hour: number): number => Math.floor(hour / HOURS);

/** The hour that a point of a series by hour is named for. */
export const hourNamed = (name: string): number => Date.parse(`${name.slice(0, 13)}:00Z`) / HOUR;

export const dayNamed = (name: string): number => Date.parse(name.slice(0, 10)) / DAY;

export function countedDaysOf(
  hours: readonly Pick<TrafficPoint, 'name' | 'start' | Measure>[],
): Map<number, CountedDay> {
  const days = new Map<number, CountedDay>();
  const zeros = () => Array.from({ length: HOURS }, () => 0);
  for (const { name, start, visits, conversions } of hours) {
    const hour = hourNamed(name);
    const day = dayOfHour(hour);
    if (!days.has(day)) days.set(day, { start, lengths: zeros(), visits: zeros(), conversions: zeros() });
    const [counted, clock] = [days.get(day)!, hour - day * HOURS];
    counted.lengths[clock]++;
    counted.visits[clock] += visits;
    counted.conversions[clock] += conversions;
  }
  return days;
}

/** When an hour first begins, in milliseconds since 1970. */
export function startOfHour(days: DaysByHour, hour: number): number {
  const day = dayOfHour(hour);
  const { start, lengths } = days.get(day)!;
  let before = 0;
  for (let clock = 0; clock < hour - day * HOURS; clock++) before += lengths[clock];
  return start + before * HOUR;
}

/** The hour in which a time falls, on `day` or one of the days before it. */
export function hourAt(days: DaysByHour, day: number, time: number): number {
  while (days.get(day)!.start > time) day--;
  let hour = (day + 1) * HOURS - 1;
  while (startOfHour(days, hour) > time) hour--;
  return hour;
}
