import type { VisitFilter } from '../../../contract/filter.js';
import { LONGEST_SERIES, type SeriesUnit } from '../../../contract/traffic.js';
import { UserError } from '../../../support/errors.js';
import { memoizeText } from '../../../support/memo.js';
import { DAY, HOUR, MINUTE } from '../../../support/time.js';
import { dayAt, isoDay, offsetAt, startOfDay } from '../../../support/zones.js';

/** Days since 1970 in a zone, both included, and the times at which they begin and end. */
export interface Dates {
  timeZone: string;
  first: number;
  last: number;
  from: number;
  to: number;
}

const remembered = memoizeText((key) => startOfDay(Number.parseInt(key), key.split(' ')[1]), 1_000_000);
/** A year's midnights would take longer to work out than its visits to count. */
export const midnightOf = (day: number, timeZone: string): number => remembered(`${day} ${timeZone}`);

/** Open dates run from the site's first visit, if it has one, to today. */
export function datesOf({ from, to }: VisitFilter, timeZone: string, now: number, firstVisit = now): Dates {
  const given = from ? Date.parse(from) / DAY : undefined;
  const last = to ? Date.parse(to) / DAY : Math.max(dayAt(now, timeZone), given ?? -Infinity);
  const first = given ?? Math.min(dayAt(firstVisit, timeZone), last);
  return { timeZone, first, last, from: midnightOf(first, timeZone), to: midnightOf(last + 1, timeZone) };
}

function hourName(time: number, offset: number): string {
  const clock = (milliseconds: number) => new Date(milliseconds).toISOString().slice(0, 16);
  return (
    clock(time + offset) +
    (offset < 0 ? '-' : '+') +
    clock(Math.round(Math.abs(offset) / MINUTE) * MINUTE).slice(11)
  );
}

function hoursOf(day: number, timeZone: string): { name: string; start: number }[] {
  const [midnight, end] = [midnightOf(day, timeZone), midnightOf(day + 1, timeZone)];
  const hours = [];
  for (let start = midnight; start < end; start += HOUR) {
    const offset = end - midnight === DAY ? day * DAY - midnight : offsetAt(start, timeZone);
    hours.push({ name: hourName(start, offset), start });
  }
  return hours;
}

/** The days or hours of a series. */
export function intervalsOf(
  { first, last, timeZone }: Dates,
  unit: SeriesUnit,
): { name: string; start: number }[] {
  if (last - first >= LONGEST_SERIES[unit])
    throw new UserError(
      `A series by ${unit} may span up to ${LONGEST_SERIES[unit]} days; give closer dates.`,
    );
  const days = Array.from({ length: last - first + 1 }, (_, index) => first + index);
  if (unit === 'hour') return days.flatMap((day) => hoursOf(day, timeZone));
  return days.map((day) => ({ name: isoDay(day), start: midnightOf(day, timeZone) }));
}
