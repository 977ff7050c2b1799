import type { Random } from '../../../../support/random.js';
import { type Choices, READING } from './encoding.js';
import { TERM_COUNT, TERM_DEFINITIONS } from './features.js';

/**
 * An option's score is a weighted sum of its terms, plus hinges: further sums that count only while
 * above zero. They let one term's weight depend on others, as trails matter less on a page few have seen.
 *
 * The weights are rows of UNITS numbers: one for each term, one of thresholds, one of output weights.
 * Unit 0 is the plain sum.
 */
const UNITS = 16;
// Local constants are compiled into the loops; imported ones would be loaded on every turn.
const { VALUE_BITS, VALUE_MASK, VALUE_STEP } = READING;
const THRESHOLDS = TERM_COUNT * UNITS;
const OUTPUTS = THRESHOLDS + UNITS;
const SMALL_ERROR = 0.05;
export const WEIGHT_COUNT = OUTPUTS + UNITS;

/** Before fitting, ants follow trails, popularity and links, which is the best guess for a site with few visits. */
export function initialWeights(random: Random): Float64Array {
  const weights = Float64Array.from({ length: WEIGHT_COUNT }, () => (random() - 0.5) * 0.8);
  for (const [term, [, , weight = 0]] of TERM_DEFINITIONS.entries()) weights[term * UNITS] = weight / 2;
  weights.fill(0, THRESHOLDS, OUTPUTS);
  weights[OUTPUTS] = 2;
  return weights;
}

/** The conditional logit over a choice's options. */
export class Logit {
  /** By option, for the choice last weighed. */
  chances = new Float64Array(0);
  /** UNITS numbers for the situation, then for each option. */
  private sums = new Float64Array(0);
  private readonly blame = new Float64Array(UNITS);
  private readonly situationBlame = new Float64Array(UNITS);

  constructor(readonly weights: Float64Array) {}

  /** Fills `chances`, and gives the number of options. */
  weigh(choices: Choices, choice: number): number {
    const { weights } = this;
    const situation = choices.firstRow[choice];
    const options = choices.firstRow[choice + 1] - situation - 1;
    if (options > this.chances.length) {
      this.chances = new Float64Array(2 * options);
      this.sums = new Float64Array((2 * options + 1) * UNITS);
    }
    const { chances, sums } = this;
    this.sumRow(choices, situation, weights, THRESHOLDS, 0);
    let top = -Infinity;
    for (let option = 0; option < options; option++) {
      const at = (option + 1) * UNITS;
      this.sumRow(choices, situation + 1 + option, sums, 0, at);
      let score = choices.logWeight[situation + 1 + option] + weights[OUTPUTS] * sums[at];
      // Half of x + |x| is max(x, 0) without a branch that the processor would keep guessing wrong.
      for (let unit = 1; unit < UNITS; unit++)
        score += weights[OUTPUTS + unit] * 0.5 * (sums[at + unit] + Math.abs(sums[at + unit]));
      chances[option] = score;
      if (score > top) top = score;
    }
    let total = 0;
    for (let option = 0; option < options; option++)
      total += chances[option] = Math.exp(chances[option] - top);
    for (let option = 0; option < options; option++) chances[option] /= total;
    return options;
  }

  /** Adds the gradient of the surprise that the first option was taken. */
  learn(choices: Choices, choice: number, gradient: Float64Array, random: Random): void {
    const options = this.weigh(choices, choice);
    const { weights, chances, sums, blame, situationBlame } = this;
    const situation = choices.firstRow[choice];
    situationBlame.fill(0);
    for (let option = 0; option < options; option++) {
      let error = chances[option] - (option === 0 ? 1 : 0);
      // Most options were rightly given next to no chance. A few of them stand in for the rest.
      if (Math.abs(error) < SMALL_ERROR) {
        if (random() * SMALL_ERROR >= Math.abs(error)) continue;
        error = Math.sign(error) * SMALL_ERROR;
      }
      const at = (option + 1) * UNITS;
      for (let unit = 0; unit < UNITS; unit++) {
        const active = unit === 0 ? error : error * Number(sums[at + unit] > 0);
        gradient[OUTPUTS + unit] += active * sums[at + unit];
        situationBlame[unit] += blame[unit] = active * weights[OUTPUTS + unit];
      }
      blameRow(choices, situation + 1 + option, blame, gradient);
    }
    blameRow(choices, situation, situationBlame, gradient);
    for (let unit = 0; unit < UNITS; unit++) gradient[THRESHOLDS + unit] += situationBlame[unit];
  }

  /** Eight units at a time, so that their sums stay in registers. */
  private sumRow(
    { firstReading, readings }: Choices,
    row: number,
    start: Float64Array,
    from: number,
    to: number,
  ): void {
    const { weights, sums } = this;
    const end = firstReading[row + 1];
    for (let unit = 0; unit < UNITS; unit += 8, from += 8, to += 8) {
      let s0 = start[from],
        s1 = start[from + 1],
        s2 = start[from + 2],
        s3 = start[from + 3];
      let s4 = start[from + 4],
        s5 = start[from + 5],
        s6 = start[from + 6],
        s7 = start[from + 7];
      for (let at = firstReading[row]; at < end; at++) {
        const value = (readings[at] & VALUE_MASK) * VALUE_STEP;
        const weight = (readings[at] >> VALUE_BITS) * UNITS + unit;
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

function blameRow(
  { firstReading, readings }: Choices,
  row: number,
  blame: Float64Array,
  gradient: Float64Array,
): void {
  for (let at = firstReading[row]; at < firstReading[row + 1]; at++) {
    const value = (readings[at] & VALUE_MASK) * VALUE_STEP;
    const weight = (readings[at] >> VALUE_BITS) * UNITS;
    for (let unit = 0; unit < UNITS; unit++) gradient[weight + unit] += value * blame[unit];
  }
}
