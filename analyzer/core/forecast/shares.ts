import type { Range } from '../../../contract/report/index.js';
import { indices, sum } from '../../../support/arrays.js';
import { countRange, DEVIATIONS_80 } from './ranges.js';
import { recencyWeights } from './recency.js';

/** A journey's range is for its share of this many coming visits. */
export const VISITS_AHEAD = 1000;
const SPELLS = 6;
const APART = SPELLS / 2;
/** How far a share drifts, as a part of itself, where there are too few visits to tell. */
const USUAL_DRIFT = 0.1;
const USUAL_DRIFT_WEIGHT = 200;
/** Routes are picked for having been taken, so their counts are too high by up to this many standard deviations. */
const LUCK = 0.8;

/** By route: the visits that took it. Visits are numbered from the oldest. */
type Takers = readonly (readonly number[])[];

/** The squared drift of shares beyond chance, between spells half the visits apart, so that slow trends show too. */
function driftOf(takers: Takers, visitCount: number): number {
  const spellSize = visitCount / SPELLS;
  let excess = USUAL_DRIFT ** 2 * USUAL_DRIFT_WEIGHT;
  let scale = USUAL_DRIFT_WEIGHT;
  for (const visits of takers) {
    const counts = indices(SPELLS).map(() => 0);
    for (const visit of visits) counts[Math.floor(visit / spellSize)]++;
    const mean = visits.length / SPELLS;
    for (let spell = APART; spell < SPELLS && mean > 0; spell++) {
      const weight = 1 / (1 + USUAL_DRIFT ** 2 * mean) ** 2;
      excess += weight * ((counts[spell] - counts[spell - APART]) ** 2 - 2 * mean * (1 - mean / spellSize));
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

/**
 * The share of the coming visits that will take each route. It starts from the plain count, and leans to recent
 * visits only as far as they differ from the rest by more than chance. `variety` is the part of the walks that
 * nobody repeated: where all visits keep to a few routes, none was picked by luck.
 */
export function journeyShares(takers: Takers, visitCount: number, variety: number): Range[] {
  if (takers.length === 0) return [];
  const weights = recencyWeights(visitCount);
  const total = sum(weights);
  const effectiveCount = total ** 2 / sum(weights.map((weight) => weight ** 2));
  const plain = takers.map((visits) => visits.length / visitCount);
  const shifts = takers.map(
    (visits, route) => sum(visits.map((visit) => weights[visit])) / total - plain[route],
  );
  const noiseOfRecency = 1 / effectiveCount - 1 / visitCount;
  const varianceOfOne = (share: number): number => Math.max(share * (1 - share), 1 / visitCount);
  // James and Stein's rule: the part of the shifts' variance that chance does not explain.
  const squares = sum(
    shifts.map((shift, route) => shift ** 2 / (varianceOfOne(plain[route]) * noiseOfRecency)),
  );
  const lean = Math.max(0, 1 - takers.length / squares);
  const noise = 1 / visitCount + lean * noiseOfRecency + 1 / VISITS_AHEAD;
  const drift = driftOf(takers, visitCount);
  return takers.map((visits, route) => {
    const luck = LUCK * variety * Math.sqrt((1 - plain[route]) / visits.length);
    const expected = Math.min(1, (plain[route] + lean * shifts[route]) * (1 - luck));
    // What was taken from the count, or added to it, is as uncertain as it is large.
    const correction = expected - plain[route];
    const variance =
      varianceOfOne(expected) * noise + correction ** 2 + drift * (expected * (1 - expected)) ** 2;
    return shareRange(expected, variance, VISITS_AHEAD);
  });
}

/** For each route, the part of its visits that took no earlier one. */
export function partsAdded(takers: Takers, visitCount: number): number[] {
  const isCounted = new Uint8Array(visitCount);
  return takers.map((visits) => {
    const fresh = visits.filter((visit) => !isCounted[visit]);
    for (const visit of fresh) isCounted[visit] = 1;
    return fresh.length / visits.length;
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
