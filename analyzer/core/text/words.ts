/** A page's subject shows in its opening, and the rest would only cost time. */
const MAX_CHARACTERS = 20_000;
/** `Intl.Segmenter` is quadratic in the length of its input, so it gets short runs. */
const UNSPACED_RUN = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}ー]{1,200}/gu;
const BEYOND_SPACED_SCRIPTS = /[\u0e00-\u17ff\u3040-\u9fff]/;
const WORD = /[\p{L}\p{N}][\p{L}\p{M}\p{N}]+/gu;
const FILE_NOISE = /\.(html?|php|aspx?|jsp)\b|\b(https?:|www\.)/g;
const QUERY_NOISE = /[?&][^=&]*=|%[\da-f]{2}/gi;

const segmenter = new Intl.Segmenter('en', { granularity: 'word' });
const spaceOut = (run: string): string =>
  ` ${Array.from(segmenter.segment(run), ({ segment }) => segment).join(' ')} `;

/** Words of two or more characters, in lower case. */
export function wordsOf(text: string): string[] {
  const opening = text.slice(0, MAX_CHARACTERS).normalize().toLowerCase().replace(FILE_NOISE, ' ');
  const spaced = BEYOND_SPACED_SCRIPTS.test(opening) ? opening.replace(UNSPACED_RUN, spaceOut) : opening;
  return spaced.match(WORD) ?? [];
}

export function wordsOfUrl(page: string): string[] {
  return wordsOf(page.replace(QUERY_NOISE, ' '));
}
