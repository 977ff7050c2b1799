import type { Range } from '../../../contract/report/index.js';
import { indices, largest, sum } from '../../../support/arrays.js';
import type { Sequences } from '../../../support/sequences.js';
import { Audience, reaches, RESEMBLANCE } from './audience.js';
import { countRange, DEVIATIONS_80 } from './ranges.js';
import { recencyWeights } from './recency.js';

/** A journey's range is for its share of this many coming visits. */
export const VISITS_AHEAD = 1000;
const SPELLS = 6;
/** How far a share drifts, as a part of itself, where there are too few visits to tell. */
const USUAL_DRIFT = 0.1;
const USUAL_DRIFT_WEIGHT = 200;
/** Journeys are picked for having been walked, so some of their visits were luck. */
const LUCKY_VISITS = 1;

export interface JourneyShare {
  share: Range;
  adds: number;
  /** The group with most of the visits that resemble it. */
  group?: number;
}

/** The squared drift of shares from one spell of visits to the next, beyond what chance explains. */
function driftOf(likeWalks: readonly number[][], walkCount: number): number {
  const spellSize = walkCount / SPELLS;
  let excess = USUAL_DRIFT ** 2 * USUAL_DRIFT_WEIGHT;
  let scale = USUAL_DRIFT_WEIGHT;
  for (const walks of likeWalks) {
    const counts = indices(SPELLS).map(() => 0);
    for (const walk of walks) counts[Math.floor(walk / spellSize)]++;
    const mean = walks.length / SPELLS;
    for (let spell = 1; spell < SPELLS && mean > 0; spell++) {
      const weight = 1 / (1 + USUAL_DRIFT ** 2 * mean) ** 2;
      excess += weight * ((counts[spell] - counts[spell - 1]) ** 2 - 2 * mean * (1 - mean / spellSize));
      scale += weight * 2 * mean ** 2;
    }
  }
  return Math.max(0, excess / scale);
}

/** A share of so many visits moves in whole visits. */
function shareRange(expected: number, variance: number, visits: number): Range {
  const { low, high } = countRange(expected * visits, variance * visits ** 2);
  return { expected, low: low / visits, high: Math.min(1, high / visits) };
}

/** How many of the coming visits will resemble each journey, going by recent ones. */
export function journeyShares(
  journeys: readonly (readonly number[])[],
  walks: Sequences,
  groupOfWalk: readonly number[],
  pageCount: number,
): JourneyShare[] {
  const weights = recencyWeights(walks.count);
  const total = sum(weights);
  const effectiveCount = total ** 2 / sum(weights.map((weight) => weight ** 2));
  const audience = new Audience({ walks, weights }, pageCount);
  const likeWalks = journeys.map((journey) => {
    const like: number[] = [];
    audience.forEachLike(journey, (walk, similarity) => reaches(similarity, RESEMBLANCE) && like.push(walk));
    return like;
  });
  const drift = driftOf(likeWalks, walks.count);
  const explained = new Uint8Array(walks.count);
  return likeWalks.map((like) => {
    const weightOf = (some: number[]): number => sum(some.map((walk) => weights[walk])) / total;
    const seen = weightOf(like);
    const expected = Math.max(seen - LUCKY_VISITS / effectiveCount, seen / 2);
    const chance =
      Math.max(expected * (1 - expected), 1 / effectiveCount) * (1 / effectiveCount + 1 / VISITS_AHEAD);
    const share = shareRange(expected, chance + drift * (expected * (1 - expected)) ** 2, VISITS_AHEAD);
    const adds = seen > 0 ? (weightOf(like.filter((walk) => !explained[walk])) * expected) / seen : 0;
    const groups = new Map<number, number>();
    for (const walk of like) {
      explained[walk] = 1;
      groups.set(groupOfWalk[walk], (groups.get(groupOfWalk[walk]) ?? 0) + 1);
    }
    const group = largest([...groups], 1, ([, count]) => count).at(0)?.[0];
    return { share, adds, group };
  });
}

/** The same range for a share of fewer visits, which chance moves further. */
export function rangeOverFewer(range: Range, visits: number): Range {
  if (visits >= VISITS_AHEAD) return range;
  const { expected, low, high } = range;
  // Each end stands for half a visit beyond it.
  const width = high - low + 1 / VISITS_AHEAD;
  const variance =
    (width / (2 * DEVIATIONS_80)) ** 2 + expected * (1 - expected) * (1 / visits - 1 / VISITS_AHEAD);
  return shareRange(expected, variance, visits);
}
