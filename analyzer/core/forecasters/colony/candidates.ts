import type { Lists } from '../../../../support/sparse.js';
import { FEATURE_COUNT, STEP_FEATURE_COUNT } from './features.js';

const NONE = -1;
// A local constant is compiled into the loops; an imported one would be loaded on every turn.
const WIDTH = STEP_FEATURE_COUNT;

/** The steps open to an ant, each with its raw values. Filled afresh for every choice. */
export class Candidates {
  /** Page ids. The first two are leaving, and going to any page that is not listed. */
  readonly pages: number[] = [];
  readonly situation = new Float32Array(FEATURE_COUNT);
  /** STEP_FEATURE_COUNT numbers for each candidate. */
  values = new Float32Array(256 * WIDTH);
  private readonly candidateOfPage: Int32Array;

  constructor(idCount: number) {
    this.candidateOfPage = new Int32Array(idCount).fill(NONE);
  }

  clear(): void {
    this.values.fill(0, 0, this.pages.length * WIDTH);
    this.situation.fill(0);
    for (const page of this.pages) this.candidateOfPage[page] = NONE;
    this.pages.length = 0;
  }

  offer(page: number): void {
    if (this.candidateOfPage[page] !== NONE) return;
    this.candidateOfPage[page] = this.pages.push(page) - 1;
    if (this.pages.length * WIDTH <= this.values.length) return;
    const larger = new Float32Array(2 * this.values.length);
    larger.set(this.values);
    this.values = larger;
  }

  /** The candidate that leads to a page, or -1. */
  find(page: number): number {
    return this.candidateOfPage[page];
  }

  /** Where that candidate's numbers begin in `values`, or below zero. */
  rowOf(page: number): number {
    return this.candidateOfPage[page] * WIDTH;
  }

  /** Adds to a feature of the candidate that leads to a page, if one does. */
  add(page: number, feature: number, amount: number): void {
    const candidate = this.candidateOfPage[page];
    if (candidate !== NONE) this.values[candidate * WIDTH + feature] += amount;
  }

  /** The same for every page in one of the lists. */
  addToAll({ offsets, items }: Lists, list: number, feature: number, amount: number): void {
    for (let at = offsets[list]; at < offsets[list + 1]; at++) this.add(items[at], feature, amount);
  }

  scale(feature: number, factor: number): void {
    const { values } = this;
    if (factor === 1) return;
    for (let at = feature, end = this.pages.length * WIDTH; at < end; at += WIDTH) values[at] *= factor;
  }
}
