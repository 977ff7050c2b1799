import { memoizeText } from '../../../support/memo.js';
import { type Field, fieldNamed, missingField, toRequest } from './fields.js';
import { type LogFormat, NOT_A_REQUEST } from './request.js';

const MAX_DEPTH = 3;
const NESTS = new Set(['request', 'headers', 'resp_headers', 'http', 'response']);

type Found = Partial<Record<Field, { text: string; rank: number }>>;

const fieldOfKey = memoizeText((key) => fieldNamed(key) ?? null, 100_000);

/** Caddy nests its keys, as in `request.headers.User-Agent`, and puts each header in a list. */
function gather(object: object, prefix: string, depth: number, found: Found): Found {
  for (const key in object) {
    let value: unknown = object[key as keyof object];
    if (Array.isArray(value)) [value] = value as unknown[];
    if (typeof value === 'object') {
      if (value && depth < MAX_DEPTH && NESTS.has(key)) gather(value, prefix + key, depth + 1, found);
      continue;
    }
    const known = fieldOfKey(prefix + key);
    if (!known || (typeof value !== 'string' && typeof value !== 'number')) continue;
    if (known.rank < (found[known.field]?.rank ?? Infinity))
      found[known.field] = { text: String(value), rank: known.rank };
  }
  return found;
}

/** One JSON object a line, from nginx, Caddy, Traefik or whatever uses like keys. */
export const jsonFormat: LogFormat = {
  name: 'JSON log',
  parse(text) {
    const line = text.trim().replace(/,$/, '');
    if (!line.startsWith('{') || !line.endsWith('}')) return undefined;
    let object: object;
    try {
      // Without `escape=json`, nginx writes `\x22`, which is not JSON.
      object = JSON.parse(
        line.includes('\\x')
          ? line.replace(/\\(?:x([\da-f]{2})|.)/gi, (escape, hex?: string) => (hex ? `%${hex}` : escape))
          : line,
      ) as object;
    } catch {
      return undefined;
    }
    const found = gather(object, '', 1, {});
    // A server's other messages share the file.
    if (missingField(found))
      return found.status && (found.target ?? found.requestLine) ? undefined : NOT_A_REQUEST;
    // Caddy logs every header, so a user agent that it leaves out was not sent.
    if (line.includes('"resp_headers"')) found.agent ??= { text: '', rank: 0 };
    return toRequest((field) => found[field]?.text);
  },
};
