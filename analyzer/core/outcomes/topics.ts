import { largest } from '../../../support/arrays.js';
import { hashOf } from '../../../support/hash.js';
import { Sequences } from '../../../support/sequences.js';
import type { SiteText } from '../text/index.js';

export const TOPICS_A_PAGE = 4;
/** A word on more of the pages than this names the site, and no part of it. */
const MOST_SHARED = 0.6;

/**
 * By page: hashes of those of its words that most other pages share. Through them, a page that few have seen
 * takes after its kind, as through its folder where the addresses have folders.
 */
export function topicsOf({ vectors, stems }: SiteText): Sequences {
  const pages = Sequences.revive(vectors);
  const pagesWith = new Int32Array(stems.length);
  for (const term of vectors.items) pagesWith[term]++;
  const isTopic = (term: number): boolean =>
    pagesWith[term] > 1 && pagesWith[term] < MOST_SHARED * pages.count;
  return Sequences.from(
    Array.from({ length: pages.count }, (_, page) =>
      largest([...pages.at(page)].filter(isTopic), TOPICS_A_PAGE, (term) => pagesWith[term]).map((term) =>
        hashOf(stems[term]),
      ),
    ),
  );
}
