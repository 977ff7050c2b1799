import { firstWhere } from '../../../support/arrays.js';
import { DAY, HOUR, SECOND } from '../../../support/time.js';
import type { Traffic } from '../traffic/index.js';

const MOST_DAYS = 91;
/** Traffic that starts or stops this near to midnight is taken to cover its day. */
const SLACK = HOUR / 4;

/** The last whole days of the traffic, in the site's time zone. */
export interface Calendar {
  /** As YYYY-MM-DD, oldest first. */
  days: string[];
  /** Day `d` runs from `midnights[d]` up to `midnights[d + 1]`. */
  midnights: number[];
  /** Day `d` holds the sessions from `firstSessions[d]` up to `firstSessions[d + 1]`. */
  firstSessions: number[];
}

export function calendarOf({ start }: Traffic, timeZone: string, until: number): Calendar {
  if (start.length === 0) return { days: [], midnights: [], firstSessions: [] };
  const format = new Intl.DateTimeFormat('en-US', { timeZone, dateStyle: 'medium' });
  const dayAt = (time: number): number => Date.parse(`${format.format(time)} UTC`) / DAY;
  // A search, since a clock change can move midnight or skip it. Offsets are whole quarters of an hour.
  const quarters = DAY / SLACK;
  const midnightOf = (day: number): number =>
    (day - 1) * DAY + SLACK * firstWhere(2 * quarters, (at) => dayAt((day - 1) * DAY + at * SLACK) >= day);

  const end = dayAt(until + SLACK);
  const first = Math.min(end, Math.max(dayAt(start[0] - SLACK - SECOND) + 1, end - MOST_DAYS));
  const midnights = Array.from({ length: end - first + 1 }, (_, index) => midnightOf(first + index));
  return {
    days: midnights.slice(1).map((_, index) => new Date((first + index) * DAY).toISOString().slice(0, 10)),
    midnights,
    firstSessions: midnights.map((time) => firstWhere(start.length, (session) => start[session] >= time)),
  };
}
