import { UserError } from '../../../../support/errors.js';
import type { Random } from '../../../../support/random.js';
import { ENCODING, type Examples } from './encoding.js';
import { FEATURE_COUNT, FEATURE_DEFINITIONS, FEATURE_NAMES } from './features.js';

/**
 * A small neural network over the named features: one layer of hidden ReLU units, beside a linear unit.
 * Hidden units let one feature's weight depend on others, as trails matter less on a page few have seen.
 *
 * The weights are rows of UNITS numbers: one row for each feature, one of biases, one of output weights.
 * Unit 0 is the linear one.
 */
const UNITS = 16;
// Local constants are compiled into the loops; imported ones would be loaded on every turn.
const { VALUE_BITS, VALUE_MASK, VALUE_STEP } = ENCODING;
const BIASES = FEATURE_COUNT * UNITS;
const OUTPUTS = BIASES + UNITS;
const SMALL_ERROR = 0.12;
export const WEIGHT_COUNT = OUTPUTS + UNITS;

/** Before fitting, ants follow trails, popularity and links, which is the best guess for a site with few visits. */
export function initialWeights(random: Random): Float64Array {
  const weights = Float64Array.from({ length: WEIGHT_COUNT }, () => (random() - 0.5) * 0.8);
  for (const [feature, [, , weight = 0]] of FEATURE_DEFINITIONS.entries())
    weights[feature * UNITS] = weight / 2;
  weights.fill(0, BIASES, OUTPUTS);
  weights[OUTPUTS] = 2;
  return weights;
}

/**
 * Puts weights that were stored for the named features into today's order. A feature that has been added
 * since gets none, which leaves every score as it was.
 */
export function alignWeights(stored: Float64Array, features: readonly string[]): Float64Array {
  if (
    stored.length !== (features.length + 2) * UNITS ||
    features.some((name) => !FEATURE_NAMES.includes(name))
  ) {
    throw new UserError('The model has features that this Trailcast lacks; run "trailcast analyze" again.');
  }
  const weights = new Float64Array(WEIGHT_COUNT);
  for (const [row, name] of features.entries())
    weights.set(stored.subarray(row * UNITS, (row + 1) * UNITS), FEATURE_NAMES.indexOf(name) * UNITS);
  weights.set(stored.subarray(features.length * UNITS), BIASES);
  return weights;
}

/** Scores a choice's candidates, and turns the scores into chances by a softmax. */
export class Network {
  /** By candidate, for the choice last weighed. */
  chances = new Float64Array(0);
  /** UNITS numbers for the situation, then for each candidate. */
  private sums = new Float64Array(0);
  private readonly delta = new Float64Array(UNITS);
  private readonly situationDelta = new Float64Array(UNITS);

  constructor(readonly weights: Float64Array) {}

  /** Fills `chances`, and gives the number of candidates. */
  weigh(choices: Examples, choice: number): number {
    const { weights } = this;
    const situation = choices.firstRow[choice];
    const candidates = choices.firstRow[choice + 1] - situation - 1;
    if (candidates > this.chances.length) {
      this.chances = new Float64Array(2 * candidates);
      this.sums = new Float64Array((2 * candidates + 1) * UNITS);
    }
    const { chances, sums } = this;
    this.sumRow(choices, situation, weights, BIASES, 0);
    let top = -Infinity;
    for (let candidate = 0; candidate < candidates; candidate++) {
      const at = (candidate + 1) * UNITS;
      this.sumRow(choices, situation + 1 + candidate, sums, 0, at);
      let score = choices.logWeight[situation + 1 + candidate] + weights[OUTPUTS] * sums[at];
      // Half of x + |x| is max(x, 0) without a branch that the processor would keep guessing wrong.
      for (let unit = 1; unit < UNITS; unit++)
        score += weights[OUTPUTS + unit] * 0.5 * (sums[at + unit] + Math.abs(sums[at + unit]));
      chances[candidate] = score;
      if (score > top) top = score;
    }
    let total = 0;
    for (let candidate = 0; candidate < candidates; candidate++)
      total += chances[candidate] = Math.exp(chances[candidate] - top);
    for (let candidate = 0; candidate < candidates; candidate++) chances[candidate] /= total;
    return candidates;
  }

  /** Adds the gradient of the cross-entropy loss, given that the first candidate was taken. */
  learn(choices: Examples, choice: number, gradient: Float64Array, random: Random): void {
    const candidates = this.weigh(choices, choice);
    const { weights, chances, sums, delta, situationDelta } = this;
    const situation = choices.firstRow[choice];
    situationDelta.fill(0);
    for (let candidate = 0; candidate < candidates; candidate++) {
      let error = chances[candidate] - (candidate === 0 ? 1 : 0);
      // Most candidates were rightly given next to no chance. A few of them stand in for the rest.
      if (Math.abs(error) < SMALL_ERROR) {
        if (random() * SMALL_ERROR >= Math.abs(error)) continue;
        error = Math.sign(error) * SMALL_ERROR;
      }
      const at = (candidate + 1) * UNITS;
      for (let unit = 0; unit < UNITS; unit++) {
        const active = unit === 0 ? error : error * Number(sums[at + unit] > 0);
        gradient[OUTPUTS + unit] += active * sums[at + unit];
        situationDelta[unit] += delta[unit] = active * weights[OUTPUTS + unit];
      }
      addRowGradient(choices, situation + 1 + candidate, delta, gradient);
    }
    addRowGradient(choices, situation, situationDelta, gradient);
    for (let unit = 0; unit < UNITS; unit++) gradient[BIASES + unit] += situationDelta[unit];
  }

  /** Eight units at a time, so that their sums stay in registers. */
  private sumRow(
    { firstValue, values }: Examples,
    row: number,
    start: Float64Array,
    from: number,
    to: number,
  ): void {
    const { weights, sums } = this;
    const end = firstValue[row + 1];
    for (let unit = 0; unit < UNITS; unit += 8, from += 8, to += 8) {
      let s0 = start[from],
        s1 = start[from + 1],
        s2 = start[from + 2],
        s3 = start[from + 3];
      let s4 = start[from + 4],
        s5 = start[from + 5],
        s6 = start[from + 6],
        s7 = start[from + 7];
      for (let at = firstValue[row]; at < end; at++) {
        const value = (values[at] & VALUE_MASK) * VALUE_STEP;
        const weight = (values[at] >> VALUE_BITS) * UNITS + unit;
        s0 += value * weights[weight];
        s1 += value * weights[weight + 1];
        s2 += value * weights[weight + 2];
        s3 += value * weights[weight + 3];
        s4 += value * weights[weight + 4];
        s5 += value * weights[weight + 5];
        s6 += value * weights[weight + 6];
        s7 += value * weights[weight + 7];
      }
      sums[to] = s0;
      sums[to + 1] = s1;
      sums[to + 2] = s2;
      sums[to + 3] = s3;
      sums[to + 4] = s4;
      sums[to + 5] = s5;
      sums[to + 6] = s6;
      sums[to + 7] = s7;
    }
  }
}

/** Eight units at a time, as `sumRow` goes. */
function addRowGradient(
  { firstValue, values }: Examples,
  row: number,
  delta: Float64Array,
  gradient: Float64Array,
): void {
  const end = firstValue[row + 1];
  for (let unit = 0; unit < UNITS; unit += 8) {
    const d0 = delta[unit],
      d1 = delta[unit + 1],
      d2 = delta[unit + 2],
      d3 = delta[unit + 3],
      d4 = delta[unit + 4],
      d5 = delta[unit + 5],
      d6 = delta[unit + 6],
      d7 = delta[unit + 7];
    for (let at = firstValue[row]; at < end; at++) {
      const value = (values[at] & VALUE_MASK) * VALUE_STEP;
      const weight = (values[at] >> VALUE_BITS) * UNITS + unit;
      gradient[weight] += value * d0;
      gradient[weight + 1] += value * d1;
      gradient[weight + 2] += value * d2;
      gradient[weight + 3] += value * d3;
      gradient[weight + 4] += value * d4;
      gradient[weight + 5] += value * d5;
      gradient[weight + 6] += value * d6;
      gradient[weight + 7] += value * d7;
    }
  }
}
