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

function squeeze(value: number, scale: number): number {
  if (scale === Scale.plain) return value;
  return Math.log(1 + (scale === Scale.share ? SHARE_RESOLUTION * value : value)) / 5;
}

function withRoom<Column extends Uint32Array | Uint16Array | Float32Array>(
  column: Column,
  length: number,
): Column {
  if (length <= column.length) return column;
  const larger = new (column.constructor as new (length: number) => Column)(2 * length);
  larger.set(column);
  return larger;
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

  finish(): Examples {
    return {
      firstRow: this.firstRow.slice(0, this.choiceCount + 1),
      firstValue: this.firstValue.slice(0, this.rowCount + 1),
      values: this.values.slice(0, this.firstValue[this.rowCount]),
      logWeight: this.logWeight.slice(0, this.rowCount),
    };
  }

  private writeRow(raw: Float32Array, base: number, fromFeature: number, toFeature: number): void {
    const { values, isOff } = this;
    let at = this.firstValue[this.rowCount];
    for (let feature = fromFeature; feature < toFeature; feature++) {
      const value = raw[base + feature];
      if (value === 0 || isOff[feature]) continue;
      const steps = Math.min(VALUE_MASK, (squeeze(value, SCALES[feature]) / VALUE_STEP + 0.5) | 0);
      if (steps > 0) values[at++] = (feature << VALUE_BITS) | steps;
    }
    this.firstValue[++this.rowCount] = at;
    this.firstRow[this.choiceCount] = this.rowCount;
  }
}
