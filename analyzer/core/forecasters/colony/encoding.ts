import type { Options } from './candidates.js';
import { type Family, Scale, STEP_TERM_COUNT, TERM_COUNT, TERM_DEFINITIONS } from './features.js';

/** A reading is 16 bits: its term's index, then its squeezed value in steps of VALUE_STEP. */
export const READING = { VALUE_BITS: 9, VALUE_MASK: 511, VALUE_STEP: 1 / 256 } as const;
const { VALUE_BITS, VALUE_MASK, VALUE_STEP } = READING;

/**
 * Choices in compact form. Choice `c` is rows `firstRow[c]` up to `firstRow[c + 1]`: its situation,
 * then its options. Row `r` is readings `firstReading[r]` up to `firstReading[r + 1]`, zeros left out.
 */
export interface Choices {
  firstRow: Uint32Array;
  firstReading: Uint32Array;
  readings: Uint16Array;
  /** By row: the log of how many options it stands for, where only a sample was kept. */
  logWeight: Float32Array;
}

const SCALES = Uint8Array.from(TERM_DEFINITIONS, ([, scale]) => scale);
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

export class ChoiceWriter implements Choices {
  firstRow = new Uint32Array(2);
  firstReading = new Uint32Array(2);
  readings = new Uint16Array(0);
  logWeight = new Float32Array(0);
  private choiceCount = 0;
  private rowCount = 0;
  private readonly isOff: Uint8Array;

  /** Terms of the families in `without` read as zero. */
  constructor(without: readonly Family[] = []) {
    this.isOff = Uint8Array.from(TERM_DEFINITIONS, ([family]) =>
      Number(family !== undefined && without.includes(family)),
    );
  }

  clear(): void {
    this.choiceCount = this.rowCount = 0;
  }

  beginChoice({ situation, pages }: Options): void {
    const rows = this.rowCount + pages.length + 2;
    this.firstRow = withRoom(this.firstRow, ++this.choiceCount + 1);
    this.firstReading = withRoom(this.firstReading, rows);
    this.logWeight = withRoom(this.logWeight, rows);
    this.readings = withRoom(
      this.readings,
      this.firstReading[this.rowCount] + (pages.length + 1) * TERM_COUNT,
    );
    this.writeRow(situation, 0, STEP_TERM_COUNT, TERM_COUNT);
  }

  addOption({ readings }: Options, option: number, logWeight = 0): void {
    this.logWeight[this.rowCount] = logWeight;
    this.writeRow(readings, option * STEP_TERM_COUNT, 0, STEP_TERM_COUNT);
  }

  finish(): Choices {
    return {
      firstRow: this.firstRow.slice(0, this.choiceCount + 1),
      firstReading: this.firstReading.slice(0, this.rowCount + 1),
      readings: this.readings.slice(0, this.firstReading[this.rowCount]),
      logWeight: this.logWeight.slice(0, this.rowCount),
    };
  }

  private writeRow(raw: Float32Array, base: number, fromTerm: number, toTerm: number): void {
    const { readings, isOff } = this;
    let at = this.firstReading[this.rowCount];
    for (let term = fromTerm; term < toTerm; term++) {
      const value = raw[base + term];
      if (value === 0 || isOff[term]) continue;
      const steps = Math.min(VALUE_MASK, (squeeze(value, SCALES[term]) / VALUE_STEP + 0.5) | 0);
      if (steps > 0) readings[at++] = (term << VALUE_BITS) | steps;
    }
    this.firstReading[++this.rowCount] = at;
    this.firstRow[this.choiceCount] = this.rowCount;
  }
}
