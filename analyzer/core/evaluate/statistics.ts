import type { Estimate } from '../../../contract/report/index.js';
import { indices, sum } from '../../../support/arrays.js';

const DEVIATIONS_95 = 1.96;
const CALIBRATION_BINS = 10;
/** Below this many visits the normal approximation flatters a difference. */
const VISITS_FOR_A_VERDICT = 20;
/** One point in a hundred. Scores that are closer may be printed as the same figure. */
const DIFFERENCE_THAT_MATTERS = 0.01;

/** Σ scores / Σ sizes. The clicks of one visit are alike, so the error is taken between visits. */
function ratioWithMargin(
  scores: readonly number[],
  sizes: readonly number[],
): { value: number; margin: number } {
  const total = sum(sizes);
  const value = sum(scores) / total;
  const squares = sum(scores.map((score, visit) => (score - value * sizes[visit]) ** 2));
  return { value, margin: (DEVIATIONS_95 * Math.sqrt(squares)) / total };
}

/** A mean of scores from 0 to 1. As in Wilson's interval, a handful of equal scores still leaves doubt. */
export function estimate(scores: readonly number[], sizes: readonly number[]): Estimate {
  const { value, margin } = ratioWithMargin(scores, sizes);
  const doubt = DEVIATIONS_95 ** 2 / scores.length;
  const centre = (value + doubt / 2) / (1 + doubt);
  const reach = Math.hypot(margin, doubt / 2) / (1 + doubt);
  return {
    value,
    low: Math.min(value, Math.max(0, centre - reach)),
    high: Math.max(value, Math.min(1, centre + reach)),
  };
}

/** A ratio that may be below zero, and is at most 1. */
export function ratioEstimate(scores: readonly number[], sizes: readonly number[]): Estimate {
  const { value, margin } = ratioWithMargin(scores, sizes);
  return { value, low: value - margin, high: Math.min(1, value + margin) };
}

/** A paired test on the same visits. A difference counts if it is beyond chance and large enough to matter. */
export function compare(
  ours: readonly number[],
  theirs: readonly number[],
  sizes: readonly number[],
): 'better' | 'level' | 'worse' {
  const { value, margin } = ratioWithMargin(
    ours.map((score, visit) => score - theirs[visit]),
    sizes,
  );
  if (ours.length < VISITS_FOR_A_VERDICT || Math.abs(value) <= Math.max(margin, DIFFERENCE_THAT_MATTERS))
    return 'level';
  return value > 0 ? 'better' : 'worse';
}

/** The mean gap between what was said and what happened, over tenths of the stated probability. */
export function calibrationError(
  claims: readonly { probability: number; happened: boolean; weight?: number }[],
): number {
  const gaps = indices(CALIBRATION_BINS).map(() => 0);
  let total = 0;
  for (const { probability, happened, weight = 1 } of claims) {
    gaps[Math.min(CALIBRATION_BINS - 1, Math.floor(probability * CALIBRATION_BINS))] +=
      weight * (probability - Number(happened));
    total += weight;
  }
  return sum(gaps.map(Math.abs)) / Math.max(1, total);
}
