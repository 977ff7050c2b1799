// Tells a random code from a name that a person wrote. A doubt costs little, since the crawl or enough
// visitors lift it, so it leans towards doubting.

/** A shorter word can be guessed, so it guards nothing unless its place says that it does. */
const SHORTEST_CODE = 8;
/** Beside readable words, anything shorter is a model number or a post's id. */
const LONG_CODE = 16;
const PIECE = /[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+/g;
/** Letters that hardly any language puts side by side. */
const ODD_PAIR = /q[^ua]|[jvwx][qxz]|[bcdfghjkmpvwz][qx]|[fghjvx][jv]|[vx][bdfgkmw]/gi;

/** Roughly how many of 1,000 letters are each one, from a to z, across European languages. */
const LETTER_SHARES = [
  90, 15, 35, 40, 125, 14, 20, 25, 78, 7, 18, 50, 30, 70, 72, 26, 3, 67, 68, 72, 38, 16, 11, 3, 12, 10,
];

/** The mean log-odds of the letters being a word's, and not drawn evenly. It is about 0.3 for words, and -0.4 for codes. */
function wordLikeness(letters: string): number {
  let total = 0;
  for (let at = 0; at < letters.length; at++)
    total += Math.log((26 * LETTER_SHARES[(letters.charCodeAt(at) | 32) - 97]) / 1000);
  return total / letters.length;
}

function isPronounceable(letters: string): boolean {
  const { length } = letters;
  const vowels = letters.replace(/[^aeiouy]/gi, '').length;
  // A short word says little either way, so it gets more leeway.
  return (
    vowels >= 0.2 * length &&
    (letters.match(ODD_PAIR)?.length ?? 0) <= length / 30 &&
    wordLikeness(letters) > 0.25 - 4 / length
  );
}

/** Whether a run of letters and digits reads as words, perhaps in camel case and with a number or two. */
function isReadable(word: string): boolean {
  if (/^\d*$/.test(word)) return word.length < LONG_CODE;
  const pieces = word.match(PIECE)!;
  const names = pieces.filter((piece) => !/^\d/.test(piece));
  const letters = names.join('');
  if (pieces.length === 1) return word.length < LONG_CODE || isPronounceable(word);
  if (
    /\d\D+\d/.test(word) ||
    (word.length >= LONG_CODE && /\d{5}/.test(word)) ||
    letters.length < 3 * (names.length - 1) + Math.min(2, names.length - 1)
  )
    return false;
  if (names.length === 1 && pieces.length === 2 && word.length < LONG_CODE)
    return letters.length <= 4 || isPronounceable(letters);
  const spoken = names.filter((name) => /[a-z]{2}/.test(name) && isPronounceable(name)).join('');
  return spoken.length >= 0.7 * letters.length && (word.length < LONG_CODE || isPronounceable(spoken));
}

const isWord = (word: string): boolean =>
  /^(?:[A-Z]?[a-z]{3,}|[A-Z]{4,})$/.test(word) && word.length < LONG_CODE && isPronounceable(word);

/** Replaces the random-looking words of a slug, which is letters and digits joined by `-` or `_`. */
export function replaceRandom(slug: string, mark: string, shortest = SHORTEST_CODE): string {
  if (slug.length < shortest) return slug;
  const words = slug.split(/[-_]/);
  const odd = words.filter((word) => !isReadable(word));
  if (odd.length === 0) return slug;
  const [oddLength, spokenLength] = [odd.join('').length, words.filter(isWord).join('').length];
  // Base 64 has dashes and underscores of its own, which cut a code into short words.
  if (oddLength >= shortest - 2 && spokenLength < Math.max(4, oddLength / 4)) return mark;
  if (
    slug.length >= LONG_CODE &&
    oddLength > 1.5 * spokenLength &&
    (oddLength >= LONG_CODE || /[a-z][A-Z]/.test(slug))
  )
    return mark;
  return slug.replace(/[^-_]+/g, (word) => (word.length >= LONG_CODE && odd.includes(word) ? mark : word));
}
