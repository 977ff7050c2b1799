/** One line of an access log. A field that the format lacks is undefined, and an empty one may be `-`. */
export interface Request {
  /** Who connected, which may be a proxy. */
  address: string;
  /** The other fields that hold addresses, one of which may be the visitor's. */
  otherAddresses?: AddressField[];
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
  /** A header that marks a prefetch, such as `Sec-Purpose`. */
  purpose?: string;
  /** Its time is in UTC without saying so. */
  isUtc?: boolean;
  /** The server ignores the letter case of paths. */
  ignoresCase?: boolean;
}

export interface AddressField {
  /** Its name in the format, or else its place in the line. */
  name: string;
  /** An address, or a list of them. */
  text: string;
}

export interface LogFormat {
  name: string;
  /** A line that does not fit may do so once the whole file has been seen. */
  learnsAsItReads?: boolean;
  /** Gives a request, or a reason for a sound line that is none, or undefined for a damaged line. */
  parse(line: string): Request | string | undefined;
}

export const NOT_A_REQUEST = 'not-a-request';

export const isBlank = (field: string | undefined): field is undefined | '' | '-' => !field || field === '-';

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
