/** The oldest walk's weight is the newest's, halved this many times. */
const HALVINGS = 2;

/** By walk, oldest first: its weight as a guide to what comes next. */
export function recencyWeights(count: number): Float64Array {
  return new Float64Array(count).map((_, walk) => 2 ** ((HALVINGS * (walk + 1 - count)) / count));
}
