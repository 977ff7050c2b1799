/** Words with page names among them, which the page sets in bold and the mail in quotes. */
export type Sentence = (string | { page: string })[];

export function say(words: TemplateStringsArray, ...parts: Sentence): Sentence {
  return words.flatMap((word, index) => (index < parts.length ? [word, parts[index]] : [word]));
}

export function plainText(sentence: Sentence, nameOf: (page: string) => string): string {
  return sentence.map((part) => (typeof part === 'string' ? part : `“${nameOf(part.page)}”`)).join('');
}
