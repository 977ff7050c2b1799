import { DateTime, IANAZone } from 'luxon';
import { DAY, MINUTE } from './time.js';

// All arithmetic on time zones. A wall time is what a zone's clocks show, counted as if it were UTC.

/** How far the zone's clocks are ahead of UTC at a time, in milliseconds. */
export function offsetAt(time: number, timeZone: string): number {
  return IANAZone.create(timeZone).offset(time) * MINUTE;
}

export function wallTime(time: number, timeZone: string): number {
  return time + offsetAt(time, timeZone);
}

/** The zone's date at a time, as days since 1970. */
export function dayAt(time: number, timeZone: string): number {
  return Math.floor(wallTime(time, timeZone) / DAY);
}

/** As YYYY-MM-DD. */
export function isoDay(day: number): string {
  return new Date(day * DAY).toISOString().slice(0, 10);
}

/** When a date begins, also where a clock change skips its midnight or repeats it. */
export function startOfDay(day: number, timeZone: string): number {
  const midnight = DateTime.fromISO(isoDay(day), { zone: IANAZone.create(timeZone) });
  return Math.min(...midnight.getPossibleOffsets().map((reading) => reading.toMillis()));
}

/** As HH:MM. */
export function clockAt(time: number, timeZone: string): string {
  return new Date(wallTime(time, timeZone)).toISOString().slice(11, 16);
}
