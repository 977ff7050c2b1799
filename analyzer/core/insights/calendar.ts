import { dayAt, isoDay, startOfDay } from '../../../support/zones.js';
import { type Coverage, isCovered } from '../traffic/coverage.js';
import type { Census } from '../traffic/index.js';
import { sessionAt } from '../traffic/usual.js';

const MOST_DAYS = 91;

/** A day in the site's time zone whose traffic is known from midnight to midnight. */
export interface WholeDay {
  /** As YYYY-MM-DD, and as days since 1970. */
  day: string;
  number: number;
  /** It runs from `from` up to `to`, and holds the sessions from `first` up to `end`. */
  from: number;
  to: number;
  first: number;
  end: number;
}

/** The latest whole days, oldest first. Missing days are not among them, and do not count towards the limit. */
export function calendarOf({ start }: Census, coverage: Coverage): WholeDay[] {
  const { timeZone, gaps } = coverage;
  const days: WholeDay[] = [];
  let to = startOfDay(dayAt(coverage.until, timeZone), timeZone);
  while (to > coverage.from && days.length < MOST_DAYS) {
    const number = dayAt(to - 1, timeZone);
    const from = startOfDay(number, timeZone);
    if (isCovered(coverage, from, to))
      days.push({
        day: isoDay(number),
        number,
        from,
        to,
        first: sessionAt(start, from),
        end: sessionAt(start, to),
      });
    const gap = gaps.find((one) => one.from < from && from < one.to);
    to = gap ? Math.min(from, startOfDay(dayAt(gap.from, timeZone) + 1, timeZone)) : from;
  }
  return days.reverse();
}
