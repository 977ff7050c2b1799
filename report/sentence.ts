import type { VisitFilter } from '../contract/filter.js';
import { count } from './format.js';

/**
 * Words with page names among them, which the page sets in bold and the mail in quotes, and with counts of
 * visits, which lead to those visits: the ones that they name, or else the row's.
 */
export type Sentence = (string | { page: string } | { count: number; visits?: VisitFilter })[];

export function say(words: TemplateStringsArray, ...parts: Sentence): Sentence {
  return words.flatMap((word, index) => (index < parts.length ? [word, parts[index]] : [word]));
}

export const visitCount = (visits: number): Sentence => [
  { count: visits },
  visits === 1 ? ' visit' : ' visits',
];

export function plainText(sentence: Sentence, nameOf: (page: string) => string): string {
  return sentence
    .map((part) =>
      typeof part === 'string' ? part : 'page' in part ? `“${nameOf(part.page)}”` : count(part.count),
    )
    .join('');
}
