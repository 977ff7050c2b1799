import type { Range } from '../../../contract/report/index.js';

/** Eight in ten actual counts lie within this many standard deviations. */
export const DEVIATIONS_80 = 1.2816;

/** The 80% range of a count: a gamma's quantiles, by Wilson and Hilferty's cube root, in whole numbers. */
export function countRange(expected: number, variance: number): Range {
  if (expected <= 0) return { expected: 0, low: 0, high: Math.ceil(DEVIATIONS_80 * Math.sqrt(variance)) };
  const spread = Math.min(variance / expected ** 2, 2) / 9;
  const quantile = (deviations: number): number =>
    expected * Math.max(0, 1 - spread + deviations * Math.sqrt(spread)) ** 3;
  // A range includes its ends, so each end stands for half a count beyond it.
  return {
    expected,
    low: Math.min(Math.round(quantile(-DEVIATIONS_80) + 0.5), Math.floor(expected)),
    high: Math.max(Math.round(quantile(DEVIATIONS_80) - 0.5), Math.ceil(expected)),
  };
}

export function holds({ low, high }: Range, actual: number): boolean {
  return actual >= low && actual <= high;
}
