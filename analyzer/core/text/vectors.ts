import { indices, largest } from '../../../support/arrays.js';
import { ownersOf, positionsByKey, type SparseRows, sparseRows, Tally } from '../../../support/sparse.js';
import type { PageTerms } from './terms.js';

const TERMS_A_PAGE = 40;
const SIMILAR_PAGES = 10;
/** A term on more pages than this leads only to those where it weighs most. */
const PAGES_A_TERM = 60;

/** By page: the TF-IDF of its heaviest terms, scaled to length 1. A term on every page weighs nothing. */
export function tfIdfVectors({ terms, stems }: PageTerms): SparseRows {
  const pagesWith = new Int32Array(stems.length);
  const lastPageWith = new Int32Array(stems.length).fill(-1);
  for (let page = 0; page < terms.count; page++) {
    for (const term of terms.at(page)) {
      if (lastPageWith[term] !== page) pagesWith[term]++;
      lastPageWith[term] = page;
    }
  }
  const idf = Float64Array.from(pagesWith, (count) => Math.log(terms.count / count));
  const tally = new Tally(stems.length);
  return sparseRows(
    indices(terms.count).map((page) => {
      for (const term of terms.at(page)) if (idf[term] > 0) tally.add(term, idf[term]);
      const heaviest = tally.drain(TERMS_A_PAGE);
      const length = Math.hypot(...heaviest.map(([, weight]) => weight));
      return heaviest.map(([term, weight]) => [term, weight / length] as const);
    }),
  );
}

/** By page: the pages whose text is most like its own, with their cosines. */
export function similarPages(vectors: SparseRows, termCount: number): SparseRows {
  const { offsets, items, values } = vectors;
  const owners = ownersOf(vectors);
  const places = positionsByKey(items, termCount);
  const holders = sparseRows(
    indices(termCount).map((term) =>
      places.lengthOf(term) < 2
        ? []
        : largest([...places.at(term)], PAGES_A_TERM, (at) => values[at]).map(
            (at) => [owners[at], values[at]] as const,
          ),
    ),
  );
  const tally = new Tally(offsets.length - 1);
  return sparseRows(
    indices(offsets.length - 1).map((page) => {
      for (let at = offsets[page]; at < offsets[page + 1]; at++) {
        for (let other = holders.offsets[items[at]]; other < holders.offsets[items[at] + 1]; other++) {
          if (holders.items[other] !== page)
            tally.add(holders.items[other], values[at] * holders.values[other]);
        }
      }
      return tally.drain(SIMILAR_PAGES);
    }),
  );
}

/** The dot product of a page's vector and a dense one. */
export function dot({ offsets, items, values }: SparseRows, page: number, dense: ArrayLike<number>): number {
  let product = 0;
  for (let at = offsets[page]; at < offsets[page + 1]; at++) product += values[at] * dense[items[at]];
  return product;
}

/** Adds a multiple of a page's vector to a dense one. */
export function addTo(
  dense: Float64Array,
  { offsets, items, values }: SparseRows,
  page: number,
  times: number,
): void {
  for (let at = offsets[page]; at < offsets[page + 1]; at++) dense[items[at]] += times * values[at];
}
