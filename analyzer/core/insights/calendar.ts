import { firstWhere } from '../../../support/arrays.js';
import { HOUR, SECOND } from '../../../support/time.js';
import { dayAt, isoDay, startOfDay } from '../../../support/zones.js';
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

  const end = dayAt(until + SLACK, timeZone);
  const first = Math.min(end, Math.max(dayAt(start[0] - SLACK - SECOND, timeZone) + 1, end - MOST_DAYS));
  const midnights = Array.from({ length: end - first + 1 }, (_, index) =>
    startOfDay(first + index, timeZone),
  );
  return {
    days: midnights.slice(1).map((_, index) => isoDay(first + index)),
    midnights,
    firstSessions: midnights.map((time) => firstWhere(start.length, (session) => start[session] >= time)),
  };
}
