import snowball from 'snowball-stemmers';
import { indices, largest } from '../../../support/arrays.js';
import { Interner } from '../../../support/interner.js';
import { Sequences } from '../../../support/sequences.js';
import { evidentLanguage, type Language, taggedLanguage } from './language.js';
import { wordsOf, wordsOfUrl } from './words.js';

export interface PageText {
  page: string;
  title: string;
  text: string;
  language?: string;
}

/** A term is a stem, and stands for all the words that have it. */
export interface PageTerms {
  stems: string[];
  /** By term: its commonest spelling on the site. */
  words: string[];
  /** By page: its terms in reading order, those of its heading first. */
  terms: Sequences;
  /** By page: how many of its terms come from its title or, failing that, from its URL. */
  headingLength: Int32Array;
}

const WORDS_TO_TELL_LANGUAGE = 100;
/** Stemming is slow, and the words past these are too rare to join pages. They stand as they are. */
const STEMMED_WORDS = 25_000;
const STOP = -1;

interface Spelling {
  word: string;
  language: Language;
  count: number;
}

/** Pages that show no language of their own take the site's commonest, or else English. */
function languagesOf(pages: readonly PageText[]): Language[] {
  const own = pages.map(({ language, text }) =>
    language ? taggedLanguage(language) : evidentLanguage(wordsOf(text.slice(0, 8 * WORDS_TO_TELL_LANGUAGE))),
  );
  const counts = new Map<Language, number>([[taggedLanguage('en'), 0]]);
  for (const language of own) if (language) counts.set(language, (counts.get(language) ?? 0) + 1);
  const [[commonest]] = largest([...counts], 1, ([, count]) => count);
  return own.map((language) => language ?? commonest);
}

class Spellings {
  readonly all: Spelling[] = [];
  private readonly idsByLanguage = new Map<Language, Map<string, number>>();

  /** Counts the words, and gives the id of each that is neither a stop word nor a bare number. */
  read(words: readonly string[], language: Language, into: number[]): void {
    const ids = this.idsByLanguage.get(language) ?? new Map<string, number>();
    this.idsByLanguage.set(language, ids);
    for (const word of words) {
      let id = ids.get(word);
      if (id === undefined) {
        const isNoise = language.stopWords.has(word) || !/\p{L}/u.test(word);
        ids.set(word, (id = isNoise ? STOP : this.all.push({ word, language, count: 0 }) - 1));
      }
      if (id === STOP) continue;
      this.all[id].count++;
      into.push(id);
    }
  }
}

export function termsOf(pages: readonly PageText[]): PageTerms {
  const languages = languagesOf(pages);
  const spellings = new Spellings();
  const headingLength = new Int32Array(pages.length);
  const terms = Sequences.from(
    pages.map(({ page, title, text }, index) => {
      const ids: number[] = [];
      spellings.read(title ? wordsOf(title) : wordsOfUrl(page), languages[index], ids);
      headingLength[index] = ids.length;
      if (text) spellings.read(wordsOf(text), languages[index], ids);
      else if (title) spellings.read(wordsOfUrl(page), languages[index], ids);
      return new Int32Array(ids);
    }),
  );

  const stemmers = new Map(
    [...new Set(languages)].map((language) => [
      language,
      language.stemmer && snowball.newStemmer(language.stemmer),
    ]),
  );
  const stems = new Interner();
  const words: string[] = [];
  const termOf = new Int32Array(spellings.all.length);
  const commonestFirst = largest(indices(termOf.length), Infinity, (id) => spellings.all[id].count);
  for (const [rank, id] of commonestFirst.entries()) {
    const { word, language } = spellings.all[id];
    const stemmer = rank < STEMMED_WORDS && stemmers.get(language);
    termOf[id] = stems.idOf(stemmer ? stemmer.stem(word) : word);
    words[termOf[id]] ??= word;
  }
  for (let at = 0; at < terms.items.length; at++) terms.items[at] = termOf[terms.items[at]];
  return { stems: stems.names, words, terms, headingLength };
}
