import { firstWhere } from '../../../support/arrays.js';
import { DAY } from '../../../support/time.js';
import type { Traffic } from '../traffic/index.js';
import { FEWEST_SESSIONS } from './tally.js';

const RECENT = 28 * DAY;
/** Each half of the window's visits holds at least this share of the harmed ones. */
const LEAST_HALF = 0.1;
/** Harm has stopped once this many more cases were due, and none came. By chance that happens once in 400. */
const CASES_MISSED = 6;

export interface Persistence {
  /** The cases in the earlier and in the later half of the window's visits. */
  halves: [number, number];
  /** There are enough of them lately, and they have not stopped. */
  isRecent: boolean;
  /** It shows in both halves. */
  isLasting: boolean;
}

/** The first session of the later half. */
export const middleOf = ({ start }: Pick<Traffic, 'start'>): number => start.length >> 1;

/** Weighs some harm by the times at which visits came to it. */
export function weigh(traffic: Pick<Traffic, 'start' | 'end'>, times: readonly number[]): Persistence {
  const { start, end } = traffic;
  const later = times.filter((time) => time >= start[middleOf(traffic)]);
  const recent = later.filter((time) => time > end - RECENT);
  const last = recent.reduce((latest, time) => Math.max(latest, time), 0);
  const sessionsUntil = firstWhere(start.length, (session) => start[session] > last);
  const due =
    (later.length * (start.length - sessionsUntil)) / Math.max(1, sessionsUntil - middleOf(traffic));
  const halves: Persistence['halves'] = [times.length - later.length, later.length];
  return {
    halves,
    isRecent: recent.length >= FEWEST_SESSIONS && due < CASES_MISSED,
    isLasting: Math.min(...halves) >= Math.max(2, LEAST_HALF * times.length),
  };
}
