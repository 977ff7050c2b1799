import type { Lists } from '../../../../support/sparse.js';
import { STEP_TERM_COUNT, TERM_COUNT } from './features.js';

const NONE = -1;

/** The steps open to an ant, each with its raw readings. Filled afresh for every choice. */
export class Options {
  /** Page ids. The first two are leaving, and going to any page that is not listed. */
  readonly pages: number[] = [];
  readonly situation = new Float32Array(TERM_COUNT);
  /** STEP_TERM_COUNT numbers for each option. */
  readings = new Float32Array(256 * STEP_TERM_COUNT);
  private readonly optionOfPage: Int32Array;

  constructor(idCount: number) {
    this.optionOfPage = new Int32Array(idCount).fill(NONE);
  }

  clear(): void {
    this.readings.fill(0, 0, this.pages.length * STEP_TERM_COUNT);
    this.situation.fill(0);
    for (const page of this.pages) this.optionOfPage[page] = NONE;
    this.pages.length = 0;
  }

  offer(page: number): void {
    if (this.optionOfPage[page] !== NONE) return;
    this.optionOfPage[page] = this.pages.push(page) - 1;
    if (this.pages.length * STEP_TERM_COUNT <= this.readings.length) return;
    const larger = new Float32Array(2 * this.readings.length);
    larger.set(this.readings);
    this.readings = larger;
  }

  /** The option that leads to a page, or -1. */
  find(page: number): number {
    return this.optionOfPage[page];
  }

  /** Adds to a reading of the option that leads to a page, if one does. */
  add(page: number, term: number, amount: number): void {
    const option = this.optionOfPage[page];
    if (option !== NONE) this.readings[option * STEP_TERM_COUNT + term] += amount;
  }

  /** The same for every page in one of the lists. */
  addToAll({ offsets, items }: Lists, list: number, term: number, amount: number): void {
    for (let at = offsets[list]; at < offsets[list + 1]; at++) this.add(items[at], term, amount);
  }

  scale(term: number, factor: number): void {
    for (let option = 0; option < this.pages.length; option++)
      this.readings[option * STEP_TERM_COUNT + term] *= factor;
  }
}
