import type { Address } from './addresses.js';

/** An ant remembers this many pages. */
export const MEMORY = 40;

/** A visit in progress, as an ant stands in it. */
export interface AntState {
  /** Up to MEMORY page ids, the current one last. Ids past `elsewhere` are pages published since training. */
  pages: readonly number[];
  /** Their addresses, in the same order. */
  addresses: readonly Address[];
  /** The current page's links, where they are not the crawl's. */
  links?: ArrayLike<number>;
  /** Choose as if nobody had been on the current page yet. */
  untrodden?: boolean;
}
