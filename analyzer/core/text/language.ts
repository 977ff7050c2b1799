import { stopwords as arabic } from '@orama/stopwords/arabic';
import { stopwords as danish } from '@orama/stopwords/danish';
import { stopwords as dutch } from '@orama/stopwords/dutch';
import { stopwords as english } from '@orama/stopwords/english';
import { stopwords as finnish } from '@orama/stopwords/finnish';
import { stopwords as french } from '@orama/stopwords/french';
import { stopwords as german } from '@orama/stopwords/german';
import { stopwords as hungarian } from '@orama/stopwords/hungarian';
import { stopwords as italian } from '@orama/stopwords/italian';
import { stopwords as norwegian } from '@orama/stopwords/norwegian';
import { stopwords as portuguese } from '@orama/stopwords/portuguese';
import { stopwords as romanian } from '@orama/stopwords/romanian';
import { stopwords as russian } from '@orama/stopwords/russian';
import { stopwords as spanish } from '@orama/stopwords/spanish';
import { stopwords as swedish } from '@orama/stopwords/swedish';
import { stopwords as turkish } from '@orama/stopwords/turkish';

export interface Language {
  /** Snowball's name for its stemmer. Without one, words stand as they are. */
  stemmer?: string;
  stopWords: ReadonlySet<string>;
}

const language = (stemmer: string, stopWords: string[]): Language => ({
  stemmer,
  stopWords: new Set(stopWords),
});

const LANGUAGES = new Map([
  ['en', language('english', english)],
  ['es', language('spanish', spanish)],
  ['fr', language('french', french)],
  ['de', language('german', german)],
  ['pt', language('portuguese', portuguese)],
  ['it', language('italian', italian)],
  ['nl', language('dutch', dutch)],
  ['sv', language('swedish', swedish)],
  ['da', language('danish', danish)],
  ['no', language('norwegian', norwegian)],
  ['fi', language('finnish', finnish)],
  ['hu', language('hungarian', hungarian)],
  ['ro', language('romanian', romanian)],
  ['ru', language('russian', russian)],
  ['tr', language('turkish', turkish)],
  ['ar', language('arabic', arabic)],
]);
const OTHER: Language = { stopWords: new Set() };

/** Running text is a third stop words or more. Far fewer are chance hits in a language that is not listed. */
const TELLING_SHARE = 0.15;
const TELLING_COUNT = 3;

/** The language that a BCP 47 tag names. */
export function taggedLanguage(tag: string): Language {
  return (
    LANGUAGES.get(
      tag
        .toLowerCase()
        .split(/[-_]/)[0]
        .replace(/^n[bn]$/, 'no'),
    ) ?? OTHER
  );
}

/** The language whose stop words the text is full of, if there is one. */
export function evidentLanguage(words: readonly string[]): Language | undefined {
  let best: Language | undefined;
  let mostHits = Math.max(TELLING_COUNT, TELLING_SHARE * words.length) - 1e-9;
  for (const candidate of LANGUAGES.values()) {
    let hits = 0;
    for (const word of words) if (candidate.stopWords.has(word)) hits++;
    if (hits > mostHits) [best, mostHits] = [candidate, hits];
  }
  return best;
}
