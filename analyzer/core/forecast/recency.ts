import { indices } from '../../../support/arrays.js';

/** The oldest walk's weight is the newest's, halved this many times. */
const HALVINGS = 3;

/** By walk, oldest first: its weight as a guide to what comes next. */
export function recencyWeights(count: number): Float64Array {
  return Float64Array.from(indices(count), (walk) => 2 ** ((HALVINGS * (walk + 1 - count)) / count));
}
