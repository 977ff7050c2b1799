import { sum } from '../../../support/arrays.js';
import { DAY, HOUR } from '../../../support/time.js';
import { lowerMedian, sessionAt, type UsualVisits } from './usual.js';

/** From the first time up to the second, in milliseconds since 1970. */
export interface Interval {
  from: number;
  to: number;
}

/** A stretch without visits, and how many the site usually has in it. */
export interface Lull extends Interval {
  usual: number;
}

const SHORTEST_GAP = 2 * HOUR;
/** The shape of the gamma by which visits are taken to vary: by over half of their mean, and by more within a day. */
const STEADINESS = { days: 3, hours: 2 };
/** A lull less likely than this is a gap. It takes less in records that are full of gaps anyway. */
const UNLIKELY = { anywhere: 0.001, amongGaps: 0.2 };
const FULL_OF_GAPS = 1 / 3;
/** The hours between a day's midnight and its nearest visit are known if they usually hold so few of its visits. */
const SLACK = {
  ofRecords: { visits: 4, leastShare: 0.01, mostShare: 0.25 },
  ofGap: { visits: 10, leastShare: 0.02, mostShare: 0.6 },
};

/** The chance of no visit at all, under a negative binomial for each day. */
function chanceOf({ from, to, usual }: Lull): number {
  const shape = to - from < DAY ? STEADINESS.hours : (STEADINESS.days * (to - from)) / DAY;
  return (1 + usual / shape) ** -shape;
}

/** Twice a usual day's longest pause, since a site may sleep at other hours on each day. A whole day always counts. */
function shortestGap(start: Float64Array, { activeDays }: UsualVisits): number {
  const pauses = activeDays.map(({ from, to }) => {
    let longest = 0;
    for (let session = Math.max(1, sessionAt(start, from)); start[session] < to; session++)
      longest = Math.max(longest, start[session] - start[session - 1]);
    return longest;
  });
  return Math.min(DAY, Math.max(SHORTEST_GAP, 2 * lowerMedian(pauses)));
}

/** Where the day before a lull was quiet and so was the day after, less is to be expected of it too. */
function lullOf(visits: UsualVisits, from: number, to: number): Lull {
  const busyness = (since: number): number =>
    (visits.seenBetween(since, since + DAY) + 1) / (visits.usualBetween(since, since + DAY) + 1);
  const around = Math.max(busyness(from - DAY), busyness(to));
  return { from, to, usual: visits.usualBetween(from, to) * Math.min(1, 2 * around) };
}

/** Records mostly begin and end at a midnight. This is that midnight, if it is near the time, or else the time. */
export function toMidnight(
  visits: UsualVisits,
  time: number,
  side: 'from' | 'to',
  slack = SLACK.ofRecords,
): number {
  const day = visits.dayOf(side === 'to' ? time - 1 : time);
  const [from, to] = [Math.min(time, day[side]), Math.max(time, day[side])];
  const whole = visits.usualBetween(day.from, day.to);
  // With no other day to go by, the clock has to tell.
  if (whole === 0) return to - from <= slack.leastShare * DAY ? day[side] : time;
  const few = Math.min(Math.max(slack.visits, slack.leastShare * whole), slack.mostShare * whole);
  return visits.usualBetween(from, to) <= few ? day[side] : time;
}

/** The lulls from the first visit up to `until` that the site's own ups and downs do not explain. */
export function findGaps(start: Float64Array, visits: UsualVisits, until: number): Lull[] {
  const shortest = shortestGap(start, visits);
  const lulls: Lull[] = [];
  for (let session = 0; session < start.length; session++) {
    const next = session + 1 < start.length ? start[session + 1] : until;
    if (next - start[session] >= shortest) lulls.push(lullOf(visits, start[session] + 1, next));
  }
  const isSure = (lull: Lull): boolean => chanceOf(lull) < UNLIKELY.anywhere;
  const sure = lulls.filter(isSure);
  const isFullOfGaps =
    sure.length > 2 && sum(sure.map(({ from, to }) => to - from)) > FULL_OF_GAPS * (until - start[0]);
  const isLikely = (lull: Lull): boolean => lull.to - lull.from >= DAY && chanceOf(lull) < UNLIKELY.amongGaps;
  return lulls
    .filter((lull) => isSure(lull) || (isFullOfGaps && isLikely(lull)))
    .map(({ from, to, usual }) => ({
      from: toMidnight(visits, from, 'to', SLACK.ofGap),
      to: to === until ? to : toMidnight(visits, to, 'from', SLACK.ofGap),
      usual,
    }))
    .filter(({ from, to }) => to > from);
}
