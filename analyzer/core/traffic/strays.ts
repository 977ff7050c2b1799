import { LIMITS } from '../../../contract/limits.js';
import { firstWhere } from '../../../support/arrays.js';
import { DAY } from '../../../support/time.js';

/** Strays are few: up to this share of the sessions or this many, and never a quarter. */
const FEW = { share: 0.02, sessions: 3 };
/** A shorter silence may be a long weekend. */
const SHORTEST_GAP = 3 * DAY;
/** For each stray, the rest of the traffic would have brought this many sessions in the gap. */
const MISSED_FOR_EACH = 20;
/** A visit is overlong past both this many views and this many times the site's 99th percentile. */
const OVERLONG = { views: 100, times: 10 };

/**
 * Which of these start times, in rising order, belong to the site's traffic: those from `first` up to `end`.
 * The others are few, and lie in the future or beyond a long silence.
 */
export function datedWithTheRest(starts: ArrayLike<number>, now = Infinity): { first: number; end: number } {
  const past = firstWhere(starts.length, (session) => starts[session] > now + DAY);
  // Where most sessions seem to lie ahead, it is the clock that is wrong.
  const count = past > starts.length / 2 ? past : starts.length;
  const most = Math.floor(Math.min(Math.max(FEW.sessions, FEW.share * count), (count - 1) / 4));
  const rate = (count - 2 * most) / Math.max(DAY, starts[count - 1 - most] - starts[most]);
  const strayCount = (gapBehind: (strays: number) => number): number => {
    let strays = most;
    while (strays > 0 && gapBehind(strays) < Math.max(SHORTEST_GAP, (MISSED_FOR_EACH * strays) / rate))
      strays--;
    return Math.max(0, strays);
  };
  return {
    first: strayCount((strays) => starts[strays] - starts[strays - 1]),
    end: count - strayCount((strays) => starts[count - strays] - starts[count - strays - 1]),
  };
}

/** The most views that a visit to this site can have and still be taken for a person's. */
export function longestPlausible(lengths: Int32Array): number {
  const usual = lengths.toSorted()[Math.floor(0.99 * (lengths.length - 1))] ?? 0;
  return Math.min(LIMITS.viewsPerSession - 1, Math.max(OVERLONG.views, OVERLONG.times * usual));
}
