// Tells missing days and outages from quiet ones, by the nightly run's rules, where only hourly counts are at hand.
import { DAY, HOUR } from '../../../../support/time.js';
import { isCovered } from '../../traffic/coverage.js';
import { findGaps, toMidnight } from '../../traffic/gaps.js';
import { UsualVisits } from '../../traffic/usual.js';

/** Two empty hours are a gap where hours have this many, so more would tell nothing new. */
const MOST_AN_HOUR = 40;

/** Its times are wall times, in which every day has 24 hours. */
class UsualOnTheClock extends UsualVisits {
  override dayOf(time: number) {
    const day = Math.floor(time / DAY);
    return { day, from: day * DAY, to: (day + 1) * DAY };
  }
}

function spreadEvenly(days: readonly (readonly number[])[]): Float64Array {
  let size = 0;
  for (const hours of days) for (const count of hours) size += Math.min(count, MOST_AN_HOUR);
  const start = new Float64Array(size);
  let next = 0;
  for (const [day, hours] of days.entries()) {
    for (let hour = 0; hour < hours.length; hour++) {
      const count = Math.min(hours[hour], MOST_AN_HOUR);
      for (let visit = 0; visit < count; visit++)
        start[next++] = day * DAY + (hour + (visit + 0.5) / count) * HOUR;
    }
  }
  return start;
}

/** For each of a row of days, given by their hours' counts, whether all of it was recorded. */
export function knownDays(days: readonly (readonly number[])[]): boolean[] {
  const start = spreadEvenly(days);
  if (start.length === 0) return days.map(() => false);
  const [timeZone, until] = ['UTC', days.length * DAY];
  const visits = new UsualOnTheClock(start, timeZone);
  const from = toMidnight(visits, start[0], 'from');
  const coverage = { timeZone, from, until, gaps: findGaps(start, visits, until) };
  return days.map((_, day) => isCovered(coverage, day * DAY, (day + 1) * DAY));
}
