import { Sequences } from '../../../support/sequences.js';
import { type Lists, positionsByKey } from '../../../support/sparse.js';

/** An entry is a walk, its length, and how many of its pages are this one or commoner. */
const ENTRY_SIZE = 3;

/**
 * Finds the walks that may resemble a given one. Take both walks' pages rarest first: they have no more
 * in common than either has left from the first page that they share. So a search can stop early, and
 * a walk need not be listed under its commonest pages at all, which keeps a home page's list short.
 */
export class WalkIndex {
  private readonly holders: Uint32Array;
  /** By page: where its entries start and end. Those of retired walks are swapped past the end. */
  private readonly starts: Uint32Array;
  private readonly ends: Uint32Array;
  private readonly entries: Int32Array;
  private readonly isRetired: Uint8Array;
  private readonly metInSearch: Int32Array;
  private searches = 0;

  /** No search may ask for a similarity below `floor`. */
  constructor(lists: Lists, pageCount: number, floor: number) {
    const walks = Sequences.revive(lists);
    this.holders = new Uint32Array(pageCount);
    for (const page of walks.items) this.holders[page]++;
    const listedUnder: number[] = [];
    const unsorted: number[] = [];
    for (let walk = 0; walk < walks.count; walk++) {
      const pages = this.rarestFirst(walks.at(walk));
      for (let left = pages.length; left / pages.length >= floor - 1e-9; left--) {
        listedUnder.push(pages[pages.length - left]);
        unsorted.push(walk, pages.length, left);
      }
    }
    const { offsets, items } = positionsByKey(new Int32Array(listedUnder), pageCount);
    this.starts = offsets.map((at) => at * ENTRY_SIZE);
    this.ends = this.starts.slice(1);
    this.entries = new Int32Array(unsorted.length).map(
      (_, at) => unsorted[items[Math.floor(at / ENTRY_SIZE)] * ENTRY_SIZE + (at % ENTRY_SIZE)],
    );
    this.isRetired = new Uint8Array(walks.count);
    this.metInSearch = new Int32Array(walks.count);
  }

  /** No later search meets the walk. */
  retire(walk: number): void {
    this.isRetired[walk] = 1;
  }

  holds(walk: number): boolean {
    return !this.isRetired[walk];
  }

  /** Offers each walk that may be more similar than `toBeat`, once. `meet` gives what is to be beaten from then on. */
  search(pages: ArrayLike<number>, toBeat: number, meet: (walk: number) => number): void {
    const { entries, ends, isRetired, metInSearch } = this;
    const search = ++this.searches;
    const ordered = this.rarestFirst(pages);
    const { length } = ordered;
    for (let left = length; left > 0; left--) {
      const page = ordered[length - left];
      for (let at = this.starts[page]; at < ends[page] && left / length > toBeat; at += ENTRY_SIZE) {
        const walk = entries[at];
        if (isRetired[walk]) {
          const last = (ends[page] -= ENTRY_SIZE);
          for (let part = 0; part < ENTRY_SIZE; part++) entries[at + part] = entries[last + part];
          at -= ENTRY_SIZE;
        } else if (
          Math.min(left, entries[at + 2]) / Math.max(length, entries[at + 1]) > toBeat &&
          metInSearch[walk] !== search
        ) {
          metInSearch[walk] = search;
          toBeat = meet(walk);
        }
      }
    }
  }

  private rarestFirst(pages: ArrayLike<number>): number[] {
    const { holders } = this;
    const ordered: number[] = [];
    for (let at = 0; at < pages.length; at++) ordered.push(pages[at]);
    return ordered.sort((a, b) => holders[a] - holders[b] || a - b);
  }
}
