/** One line of an access log. A field that the format lacks is undefined, and an empty one may be `-`. */
export interface Request {
  /** The visitor's address, or a list that starts with it. */
  address: string;
  time: string;
  method?: string;
  /** A path with its query, or a whole URL. */
  target: string;
  status?: string;
  host?: string;
  referrer?: string;
  agent?: string;
  contentType?: string;
  /** The `Sec-Fetch-Dest` header. */
  destination?: string;
  /** The `Sec-Purpose` header. */
  purpose?: string;
}

export interface LogFormat {
  name: string;
  /** Its times are in UTC without saying so. */
  isUtc?: boolean;
  /** A line that does not fit may do so once the whole file has been seen. */
  learnsAsItReads?: boolean;
  /** Gives a request, or a reason for a sound line that is none, or undefined for a damaged line. */
  parse(line: string): Request | string | undefined;
}

export const NOT_A_REQUEST = 'not-a-request';

/** Undoes the escapes of Apache (`\"`) and nginx (`\x22`), whose bytes are UTF-8. */
export function unescapeUrl(text: string): string {
  return text.includes('\\')
    ? text.replace(/\\x([\da-f]{2})|\\(["\\])/gi, (_, hex?: string, plain?: string) => plain ?? `%${hex}`)
    : text;
}

/** Splits `GET /path HTTP/1.1`. Port scans and TLS handshakes leave other things in its place. */
export function splitRequestLine(line: string): { method: string; target: string } | undefined {
  const space = line.indexOf(' ');
  if (space < 3 || space > 16) return undefined;
  const protocol = line.lastIndexOf(' HTTP/');
  return {
    method: line.slice(0, space),
    target: unescapeUrl(line.slice(space + 1, protocol > space ? protocol : undefined)),
  };
}

const ADDRESS = /^(?:\d{1,3}(?:\.\d{1,3}){3}(?::\d+)?|\[?[\da-f]{0,4}:[\da-f]{0,4}:[\da-f:.]*(?:\]:?\d*)?)$/i;

export function isAddress(text: string): boolean {
  return ADDRESS.test(text);
}

/** A proxy's `X-Forwarded-For`, where it was logged and holds an address, names the visitor better. */
export function clientOf(peer: string, forwardedFor: string | undefined): string {
  const first = forwardedFor && forwardedFor.length > 2 ? forwardedFor.split(/,|%2C/i, 1)[0].trim() : '';
  return first && isAddress(first) ? first : peer;
}
