import { memoizeText } from '../../../support/memo.js';
import { withAddress } from './addresses.js';
import { CLOUDFRONT_FIELD, unescapeW3c } from './escapes.js';
import { type Field, fieldNamed, missingField, toRequest } from './fields.js';
import { type AddressField, type LogFormat, NOT_A_REQUEST } from './request.js';

const MAX_DEPTH = 4;
/** Where log services keep the object that a server wrote. */
const PAYLOADS = new Set(['jsonPayload', 'log_processed', '_source']);

interface Found {
  fields: Partial<Record<Field, { text: string; rank: number }>>;
  addresses?: AddressField[];
}

const fieldOfKey = memoizeText((key) => fieldNamed(key) ?? null, 100_000);

/** Keys may be nested, as Caddy's `request.headers.User-Agent` is, and each header may be in a list. */
function gather(object: object, prefix: string, depth: number, found: Found): Found {
  for (const key in object) {
    let value: unknown = object[key as keyof object];
    if (Array.isArray(value)) [value] = value as unknown[];
    if (typeof value === 'object') {
      if (value && depth < MAX_DEPTH) gather(value, PAYLOADS.has(key) ? '' : prefix + key, depth + 1, found);
      continue;
    }
    if (typeof value !== 'string' && typeof value !== 'number') continue;
    const known = fieldOfKey(prefix + key);
    if (!known) found.addresses = withAddress(found.addresses, prefix + key, String(value));
    else if (known.rank < (found.fields[known.field]?.rank ?? Infinity))
      found.fields[known.field] = { text: String(value), rank: known.rank };
  }
  return found;
}

/** The object on a line, which may be an entry of a list. */
export function parseObject(text: string): Record<string, unknown> | undefined {
  const entry = text.trim();
  const line = entry.slice(entry.startsWith('[') ? 1 : 0, /[,\]]/.test(entry.slice(-1)) ? -1 : undefined);
  if (!line.startsWith('{') || !line.endsWith('}')) return undefined;
  try {
    // Without `escape=json`, nginx writes `\x22`, which is not JSON.
    return JSON.parse(
      line.includes('\\x')
        ? line.replace(/\\(?:x([\da-f]{2})|.)/gi, (escape, hex?: string) => (hex ? `%${hex}` : escape))
        : line,
    ) as Record<string, unknown>;
  } catch {
    return undefined;
  }
}

/** One JSON object a request, from nginx, Caddy, Traefik, a cloud or whatever uses like keys. */
export const jsonFormat: LogFormat = {
  name: 'JSON log',
  parse(line) {
    const object = parseObject(line);
    if (!object) return undefined;
    const { fields, addresses } = gather(object, '', 1, { fields: {} });
    // A server's other messages share the file.
    if (missingField(fields, addresses !== undefined))
      return fields.status && (fields.target ?? fields.requestLine) ? undefined : NOT_A_REQUEST;
    const request = toRequest((field) => fields[field]?.text, addresses);
    if (typeof request === 'string') return request;
    // Servers leave out the key of a header that was not sent.
    request.agent ??= '';
    if (!('cs-uri-stem' in object)) return request;
    request.isUtc = true;
    return unescapeW3c(
      request,
      Object.keys(object).some((key) => CLOUDFRONT_FIELD.test(key)),
    );
  },
};
