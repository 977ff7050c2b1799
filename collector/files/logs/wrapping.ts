import { stripVTControlCharacters } from 'node:util';
import { hashOf } from '../../../support/hash.js';
import { isAddress } from './addresses.js';
import { parseObject } from './json.js';
import type { LogFormat, Request } from './request.js';

/** What a container runtime, a system log or a log service has put around each of a server's lines. */
export interface Wrapping {
  /** The keys under which a JSON object holds the line. */
  keys?: string[];
  /** How many words stand before it. */
  words: number;
}

export interface Unwrapped {
  request: Request | string | undefined;
  /** The words that were taken off. */
  prefix: string;
}

const MAX_WORDS = 12;
const WORD = /\s*\S{1,300}\s+/y;
const SHORTEST_LINE = 30;
const MAX_KEYS = 8;
/** Enough to choose by, as every format is tried at every word. */
const LINES_TO_TRY = 40;
/** Other programs share a log, and this marks the lines that may be the server's. */
const REQUEST_MARK = /\b(?:GET|HEAD|POST)\b/;

/** Colours are for terminals, and `docker compose logs` writes them to files too. */
const withoutColours = (text: string) => (text.includes('\u001b') ? stripVTControlCharacters(text) : text);

function contentOf(line: string, keys: string[] | undefined): string {
  if (!keys) return withoutColours(line);
  let value: unknown = parseObject(line);
  for (const key of keys) value = (value as Record<string, unknown> | null | undefined)?.[key];
  return typeof value === 'string' ? withoutColours(value.trimEnd()) : line;
}

/** Where the text goes on after some words, or -1 if it has too few. */
function startAfter(text: string, words: number): number {
  WORD.lastIndex = 0;
  for (let word = 0; word < words; word++) if (!WORD.test(text)) return -1;
  return WORD.lastIndex;
}

function parseAfter(text: string, words: number, format: LogFormat): Unwrapped {
  if (words === 0) return { request: format.parse(text), prefix: '' };
  const start = startAfter(text, words);
  return { request: start < 0 ? undefined : format.parse(text.slice(start)), prefix: text.slice(0, start) };
}

export function unwrap(line: string, format: LogFormat, { keys, words }: Wrapping): Unwrapped {
  const text = contentOf(line, keys);
  const usual = parseAfter(text, words, format);
  if (usual.request !== undefined || format.learnsAsItReads || !REQUEST_MARK.test(text)) return usual;
  // One file may gather lines that came by different ways.
  for (let other = 0; other <= MAX_WORDS; other++) {
    const unwrapped = other === words ? usual : parseAfter(text, other, format);
    if (typeof unwrapped.request === 'object' && isAddress(unwrapped.request.address)) return unwrapped;
  }
  return usual;
}

/** The same for the lines of one service, whichever replica wrote them and when. */
export const serviceOf = (prefix: string, file: number): number => hashOf(prefix.replace(/\d+/g, ''), file);

function keysOfTexts(value: unknown, depth = 2): string[][] {
  if (typeof value === 'string') return value.length >= SHORTEST_LINE ? [[]] : [];
  if (typeof value !== 'object' || !value || depth === 0) return [];
  return Object.entries(value).flatMap(([key, inner]) =>
    keysOfTexts(inner, depth - 1).map((keys) => [key, ...keys]),
  );
}

/** The format and wrapping under which most lines are requests, and most requests come from an address. */
export function findWrapping(
  lines: string[],
  formats: (() => LogFormat)[],
): { makeFormat: () => LogFormat; wrapping: Wrapping } | undefined {
  const marked = lines.filter((line) => REQUEST_MARK.test(line) || line.includes('#Fields:'));
  const likely = marked.length > 1 ? marked : lines;
  const stride = Math.ceil(likely.length / LINES_TO_TRY);
  const tried = likely.filter((line, index) => index % stride === 0 || line.includes('#Fields:'));
  const keyLists = new Map(
    tried.flatMap((line) => keysOfTexts(parseObject(line))).map((keys) => [keys.join(), keys]),
  );
  let best: { score: number; makeFormat: () => LogFormat; wrapping: Wrapping } | undefined;
  for (const keys of [...[...keyLists.values()].slice(0, MAX_KEYS), undefined]) {
    const texts = tried.map((line) => contentOf(line, keys));
    for (let words = 0; words <= MAX_WORDS; words++) {
      for (const makeFormat of formats) {
        const format = makeFormat();
        let score = 0;
        for (const text of texts) {
          const { request } = parseAfter(text, words, format);
          if (typeof request === 'object') score += isAddress(request.address) ? 2 : 1;
        }
        if (score > (best?.score ?? 0)) best = { score, makeFormat, wrapping: { keys, words } };
      }
    }
  }
  return best;
}
