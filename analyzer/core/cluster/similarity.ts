import type { Lists } from '../../../support/sparse.js';

const WORD_BITS = 32;

function countOnes(word: number): number {
  word -= (word >>> 1) & 0x55555555;
  word = (word & 0x33333333) + ((word >>> 2) & 0x33333333);
  return Math.imul((word + (word >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

/**
 * Compares one walk, the pattern, with many others. Similarity is the longest common subsequence over
 * the longer length (Loyola et al., equation 3). The subsequence is found a word of bits at a time:
 * bit i of `row` is zero where the textbook table's row grows at the pattern's page i.
 */
export class Matcher {
  /** By page: its places in a short pattern as bits, or for a long one where its words are in `longPlaces`. */
  private readonly places: Int32Array;
  private longPlaces = new Int32Array(0);
  private longRow = new Int32Array(0);
  private pattern: ArrayLike<number> = [];
  private from = 0;
  private length = 0;

  constructor(pageCount: number) {
    this.places = new Int32Array(pageCount);
  }

  /** The pages must stay as they are until the next pattern is set. */
  setPattern(pages: ArrayLike<number>, from = 0, to = pages.length): this {
    const { places } = this;
    for (let at = 0; at < this.length; at++) places[this.pattern[this.from + at]] = 0;
    this.pattern = pages;
    this.from = from;
    this.length = to - from;
    if (this.length <= WORD_BITS) {
      for (let at = from; at < to; at++) places[pages[at]] |= 1 << (at - from);
      return this;
    }
    const words = Math.ceil(this.length / WORD_BITS);
    this.longRow = new Int32Array(words);
    this.longPlaces = new Int32Array((this.length + 1) * words);
    for (let at = 0; at < this.length; at++) {
      const first = (places[pages[from + at]] ||= (at + 1) * words);
      this.longPlaces[first + (at >>> 5)] |= 1 << at;
    }
    return this;
  }

  setWalk({ offsets, items }: Lists, walk: number): this {
    return this.setPattern(items, offsets[walk], offsets[walk + 1]);
  }

  similarity(pages: ArrayLike<number>, from = 0, to = pages.length): number {
    return this.commonLength(pages, from, to) / Math.max(this.length, to - from, 1);
  }

  similarityToWalk({ offsets, items }: Lists, walk: number): number {
    return this.similarity(items, offsets[walk], offsets[walk + 1]);
  }

  private commonLength(pages: ArrayLike<number>, from: number, to: number): number {
    if (this.length > WORD_BITS) return this.longCommonLength(pages, from, to);
    const { places } = this;
    let row = -1;
    for (let at = from; at < to; at++) {
      const matches = places[pages[at]];
      row = (row + (row & matches)) | (row & ~matches);
    }
    return countOnes(~row);
  }

  private longCommonLength(pages: ArrayLike<number>, from: number, to: number): number {
    const { places, longPlaces } = this;
    const row = this.longRow.fill(-1);
    for (let at = from; at < to; at++) {
      const first = places[pages[at]];
      if (first === 0) continue;
      for (let word = 0, carry = 0; word < row.length; word++) {
        const matches = longPlaces[first + word];
        const added = (row[word] >>> 0) + ((row[word] & matches) >>> 0) + carry;
        carry = added > 0xffffffff ? 1 : 0;
        row[word] = added | (row[word] & ~matches);
      }
    }
    let common = 0;
    for (let word = 0; word < row.length; word++) common += countOnes(~row[word]);
    return common;
  }
}
