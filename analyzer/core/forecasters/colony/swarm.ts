import { sum } from '../../../../support/arrays.js';
import type { Random } from '../../../../support/random.js';
import type { Colony } from './colony.js';

/** Longer walks are too rarely alike for a journey to explain them. */
const LONGEST_WALK = 7;

export interface AntWalk {
  pages: number[];
  /** How many ants ended there. */
  ants: number;
}

/** Deals ants out by the weights, in whole ants. One draw settles every remainder, which keeps chance small. */
function deal(
  ants: number,
  weights: ArrayLike<number> & Iterable<number>,
  random: Random,
): [index: number, ants: number][] {
  const hands: [number, number][] = [];
  const scale = ants / sum(weights);
  for (let index = 0, owed = random(); index < weights.length; index++) {
    owed += weights[index] * scale;
    if (owed >= 1) hands.push([index, Math.floor(owed)]);
    owed %= 1;
  }
  return hands;
}

/**
 * Releases ants on the entry pages, and gives their walks of two or more pages. Ants that have come
 * the same way choose together, and the share that leaves is counted exactly and not drawn.
 */
export function releaseSwarm(
  colony: Colony,
  entryWeights: Float64Array,
  ants: number,
  random: Random,
): AntWalk[] {
  const ended: AntWalk[] = [];
  const open = deal(ants, entryWeights, random).map(([page, count]): AntWalk => ({
    pages: [page],
    ants: count,
  }));
  for (let walk = open.pop(); walk; walk = open.pop()) {
    const { pages, chances, leaving } = colony.nextSteps(walk.pages);
    const left = walk.pages.length > 1 ? leaving * walk.ants : 0;
    if (left > 0) ended.push({ pages: walk.pages, ants: left });
    if (walk.pages.length === LONGEST_WALK) continue;
    for (const [candidate, count] of deal(walk.ants - left, chances, random))
      open.push({ pages: [...walk.pages, pages[candidate]], ants: count });
  }
  return ended;
}
