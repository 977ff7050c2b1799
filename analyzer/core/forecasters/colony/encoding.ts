import { shared, withRoom } from '../../../../support/columns.js';
import type { Candidates } from './candidates.js';
import { type Family, FEATURE_COUNT, FEATURE_DEFINITIONS, Scale, STEP_FEATURE_COUNT } from './features.js';

/** A value is 16 bits: its feature's index, then its squeezed value in steps of VALUE_STEP. */
export const ENCODING = { VALUE_BITS: 9, VALUE_MASK: 511, VALUE_STEP: 1 / 256 } as const;
const { VALUE_BITS, VALUE_MASK, VALUE_STEP } = ENCODING;

/**
 * Training examples in compact form, one for each choice. Choice `c` is rows `firstRow[c]` up to `firstRow[c + 1]`: its situation,
 * then its candidates. Row `r` is values `firstValue[r]` up to `firstValue[r + 1]`, zeros left out.
 */
export interface Examples {
  firstRow: Uint32Array;
  firstValue: Uint32Array;
  values: Uint16Array;
  /** By row: the log of how many candidates it stands for, where only a sample was kept. */
  logWeight: Float32Array;
}

const SCALES = Uint8Array.from(FEATURE_DEFINITIONS, ([, scale]) => scale);
const SHARE_RESOLUTION = 300;

/** A float's exponent and its first bits of mantissa tell its logarithm to within a step, and one comparison settles it. */
const MANTISSA_DROPPED = 15;
const float = new Float32Array([1]);
const floatBits = new Uint32Array(float.buffer);
const FIRST_LOGARITHM = floatBits[0] >>> MANTISSA_DROPPED;
const LEAST_STEPS = new Uint16Array(16 << (23 - MANTISSA_DROPPED)).map((_, index) => {
  floatBits[0] = (FIRST_LOGARITHM + index) << MANTISSA_DROPPED;
  return Math.min(VALUE_MASK, Math.floor(Math.log(float[0]) / 5 / VALUE_STEP + 0.25));
});
const NEXT_STEP_AT = new Float64Array(VALUE_MASK + 1).map((_, steps) =>
  steps < VALUE_MASK ? Math.exp(5 * VALUE_STEP * (steps + 0.5)) : Infinity,
);
const { plain, share } = Scale;

/** A value as a number of steps. Shares and counts are first squeezed by a logarithm. */
export function squeeze(value: number, scale: number): number {
  if (scale === plain) return Math.min(VALUE_MASK, (value / VALUE_STEP + 0.5) | 0);
  const argument = (float[0] = 1 + (scale === share ? SHARE_RESOLUTION * value : value));
  const index = (floatBits[0] >>> MANTISSA_DROPPED) - FIRST_LOGARITHM;
  if (index >= LEAST_STEPS.length) return VALUE_MASK;
  return LEAST_STEPS[index] + Number(argument >= NEXT_STEP_AT[LEAST_STEPS[index]]);
}

export class ExampleWriter implements Examples {
  firstRow = new Uint32Array(2);
  firstValue = new Uint32Array(2);
  values = new Uint16Array(0);
  logWeight = new Float32Array(0);
  private choiceCount = 0;
  private rowCount = 0;
  private readonly isOff: Uint8Array;

  /** Features of the families in `without` read as zero. */
  constructor(without: readonly Family[] = []) {
    this.isOff = Uint8Array.from(FEATURE_DEFINITIONS, ([family]) =>
      Number(family !== undefined && without.includes(family)),
    );
  }

  clear(): void {
    this.choiceCount = this.rowCount = 0;
  }

  beginChoice({ situation, pages }: Candidates): void {
    const rows = this.rowCount + pages.length + 2;
    this.firstRow = withRoom(this.firstRow, ++this.choiceCount + 1);
    this.firstValue = withRoom(this.firstValue, rows);
    this.logWeight = withRoom(this.logWeight, rows);
    this.values = withRoom(this.values, this.firstValue[this.rowCount] + (pages.length + 1) * FEATURE_COUNT);
    this.writeRow(situation, 0, STEP_FEATURE_COUNT, FEATURE_COUNT);
  }

  addCandidate({ values }: Candidates, candidate: number, logWeight = 0): void {
    this.logWeight[this.rowCount] = logWeight;
    this.writeRow(values, candidate * STEP_FEATURE_COUNT, 0, STEP_FEATURE_COUNT);
  }

  /** In shared memory, so that every fit reads the one copy. */
  finish(): Examples {
    return {
      firstRow: shared(this.firstRow.subarray(0, this.choiceCount + 1)),
      firstValue: shared(this.firstValue.subarray(0, this.rowCount + 1)),
      values: shared(this.values.subarray(0, this.firstValue[this.rowCount])),
      logWeight: shared(this.logWeight.subarray(0, this.rowCount)),
    };
  }

  private writeRow(raw: Float32Array, base: number, fromFeature: number, toFeature: number): void {
    const { values, isOff } = this;
    let at = this.firstValue[this.rowCount];
    for (let feature = fromFeature; feature < toFeature; feature++) {
      const value = raw[base + feature];
      if (value === 0 || isOff[feature]) continue;
      const steps = squeeze(value, SCALES[feature]);
      if (steps > 0) values[at++] = (feature << VALUE_BITS) | steps;
    }
    this.firstValue[++this.rowCount] = at;
    this.firstRow[this.choiceCount] = this.rowCount;
  }
}
