import type { PaperParameters } from '../../../../contract/method.js';
import { indices, largest } from '../../../../support/arrays.js';
import { type SparseRows, sparseRows } from '../../../../support/sparse.js';
import type { SiteText } from '../../text/index.js';

export interface Keyword {
  stem: string;
  word: string;
}

/**
 * The most important keywords (section 3.2.1): those whose highest TF-IDF lies in the band. Where the
 * band holds too many, those that visitors meet most are kept; where too few, the nearest fill up.
 */
export function importantKeywords(
  { vectors, stems, words }: SiteText,
  viewsOfPage: ArrayLike<number>,
  { keywordMin, keywordMax, keywords }: PaperParameters,
): Keyword[] {
  const peak = new Float64Array(stems.length);
  const exposure = new Float64Array(stems.length);
  for (let page = 0; page < viewsOfPage.length; page++) {
    for (let at = vectors.offsets[page]; at < vectors.offsets[page + 1]; at++) {
      const term = vectors.items[at];
      peak[term] = Math.max(peak[term], vectors.values[at]);
      exposure[term] += viewsOfPage[page] * vectors.values[at];
    }
  }
  const outsideBand = (term: number): number => Math.max(0, keywordMin - peak[term], peak[term] - keywordMax);
  const met = indices(stems.length).filter((term) => exposure[term] > 0);
  return largest(met, keywords, (term) => (outsideBand(term) > 0 ? -outsideBand(term) : exposure[term]))
    .sort((a, b) => peak[b] - peak[a])
    .map((term) => ({ stem: stems[term], word: words[term] }));
}

/** By page: its vector L over the keywords, scaled to length 1. The keywords may be an earlier crawl's. */
export function keywordVectors({ vectors, stems }: SiteText, keywords: readonly Keyword[]): SparseRows {
  const keywordOf = new Map(keywords.map(({ stem }, keyword) => [stem, keyword]));
  return sparseRows(
    indices(vectors.offsets.length - 1).map((page) => {
      const row: [number, number][] = [];
      for (let at = vectors.offsets[page]; at < vectors.offsets[page + 1]; at++) {
        const keyword = keywordOf.get(stems[vectors.items[at]]);
        if (keyword !== undefined) row.push([keyword, vectors.values[at]]);
      }
      const length = Math.hypot(...row.map(([, weight]) => weight));
      return row.map(([keyword, weight]) => [keyword, weight / length] as const);
    }),
  );
}
