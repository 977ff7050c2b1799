import type { Lists } from '../../../../support/sparse.js';
import { FEATURE_COUNT, STEP_FEATURE_COUNT } from './features.js';

const NONE = -1;

/** The steps open to an ant, each with its raw values. Filled afresh for every choice. */
export class Candidates {
  /** Page ids. The first two are leaving, and going to any page that is not listed. */
  readonly pages: number[] = [];
  readonly situation = new Float32Array(FEATURE_COUNT);
  /** STEP_FEATURE_COUNT numbers for each candidate. */
  values = new Float32Array(256 * STEP_FEATURE_COUNT);
  private readonly candidateOfPage: Int32Array;

  constructor(idCount: number) {
    this.candidateOfPage = new Int32Array(idCount).fill(NONE);
  }

  clear(): void {
    this.values.fill(0, 0, this.pages.length * STEP_FEATURE_COUNT);
    this.situation.fill(0);
    for (const page of this.pages) this.candidateOfPage[page] = NONE;
    this.pages.length = 0;
  }

  offer(page: number): void {
    if (this.candidateOfPage[page] !== NONE) return;
    this.candidateOfPage[page] = this.pages.push(page) - 1;
    if (this.pages.length * STEP_FEATURE_COUNT <= this.values.length) return;
    const larger = new Float32Array(2 * this.values.length);
    larger.set(this.values);
    this.values = larger;
  }

  /** The candidate that leads to a page, or -1. */
  find(page: number): number {
    return this.candidateOfPage[page];
  }

  /** Adds to a feature of the candidate that leads to a page, if one does. */
  add(page: number, feature: number, amount: number): void {
    const candidate = this.candidateOfPage[page];
    if (candidate !== NONE) this.values[candidate * STEP_FEATURE_COUNT + feature] += amount;
  }

  /** The same for every page in one of the lists. */
  addToAll({ offsets, items }: Lists, list: number, feature: number, amount: number): void {
    for (let at = offsets[list]; at < offsets[list + 1]; at++) this.add(items[at], feature, amount);
  }

  scale(feature: number, factor: number): void {
    for (let candidate = 0; candidate < this.pages.length; candidate++)
      this.values[candidate * STEP_FEATURE_COUNT + feature] *= factor;
  }
}
