import type { Lists, SparseRows } from '../../../support/sparse.js';
import { type PageTerms, type PageText, termsOf } from './terms.js';
import { similarPages, tfIdfVectors } from './vectors.js';

export interface SiteText {
  stems: string[];
  /** By term: a real word to show for it. */
  words: string[];
  /** By term: how well it would serve as a keyword, up to 1. */
  fitness: Float32Array;
  /** By page: its vector L. */
  vectors: SparseRows;
  similar: SparseRows;
  /** By link: how early the page's text names the target, from 1 down. Zero where it never does. */
  mentions: Float32Array;
}

const TERMS_IN_A_PARAGRAPH = 20;

function mentionsOf({ terms, stems, headingLength }: PageTerms, links: Lists): Float32Array {
  const mentions = new Float32Array(links.items.length);
  const firstPlace = new Float64Array(stems.length).fill(Infinity);
  for (let page = 0; page < terms.count; page++) {
    const text = terms.at(page);
    for (let place = text.length - 1; place >= 0; place--) firstPlace[text[place]] = place;
    for (let link = links.offsets[page]; link < links.offsets[page + 1]; link++) {
      const target = links.items[link];
      // A title's later words are often the site's name.
      const name = terms.at(target).subarray(0, Math.min(2, headingLength[target]));
      if (name.length === 0) continue;
      const place = Math.max(firstPlace[name[0]], firstPlace[name[name.length - 1]]);
      mentions[link] = 1 / Math.sqrt(1 + place / TERMS_IN_A_PARAGRAPH);
    }
    for (const term of text) firstPlace[term] = Infinity;
  }
  return mentions;
}

/** Codes, stubs and the words of a single page tell pages apart, but they name no interest. */
function keywordFitness(words: readonly string[], vectors: SparseRows): Float32Array {
  const pagesWith = new Int32Array(words.length);
  for (const term of vectors.items) pagesWith[term]++;
  return Float32Array.from(
    words,
    (word, term) => (/\d|^[a-z]{2}$/.test(word) ? 0.1 : 1) * Math.min(1, pagesWith[term] / 3) ** 2,
  );
}

export function readText({ pages, links }: { pages: readonly PageText[]; links: Lists }): SiteText {
  const terms = termsOf(pages);
  const vectors = tfIdfVectors(terms);
  return {
    stems: terms.stems,
    words: terms.words,
    fitness: keywordFitness(terms.words, vectors),
    vectors,
    similar: similarPages(vectors, terms.stems.length),
    mentions: mentionsOf(terms, links),
  };
}
