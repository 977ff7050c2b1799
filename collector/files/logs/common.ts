import { isAddress, withAddress } from './addresses.js';
import { type LogFormat, NOT_A_REQUEST, type Request, splitRequestLine, unescapeUrl } from './request.js';

const IN_QUOTES = String.raw`[^"\\]*(?:\\.[^"\\]*)*`;
export const QUOTED = `"(${IN_QUOTES})"`;

/** Most lines are just so, and are read at one go. */
const PLAIN_LINE = new RegExp(
  String.raw`^([^ ]{1,255}) - - \[([^\]]{11,40})\] "([A-Z]{3,7} ${IN_QUOTES})" (\d{3}) (?:\d+|-)(?: ${QUOTED} "(Mozilla/${IN_QUOTES})"(?: "-")?)?$`,
);
const TIME = / \[(?!(?:\d+\.){3}\d+[\],])([^\]]{11,40})\](?= )/;
/** A quoted text or a word, with `name=` in front or not. A list with commas is one word. */
const FIELD = new RegExp(String.raw`[ \t]+(?:([\w-]{1,40})=)?(?:${QUOTED}|((?:[^\s",]|, ?)+)(?!\S))`, 'y');
const REQUEST_LINE = /^[A-Z]{3,16} \S/;
const STATUS = /^(?:\d{3}|-)$/;
const HOST_NAME = /^(?:(?:[\w-]{1,63}\.){1,10}[a-z][a-z\d-]{1,30}|localhost)(?::\d+)?$/i;
const CLIENT = /^[\w.:+/=%[\]-]+$/;
const WEB_ADDRESS = /^[a-z-]+:\/\//i;
const AGENT = /^[A-Za-z][\w .!-]{0,60}\/v?\d/;
const MAX_FRONT_LENGTH = 600;
const MAX_FIELDS = 60;

interface LineField {
  name?: string;
  text: string;
  isQuoted: boolean;
}

/** Undefined where a quote is left open, as in a line that was cut short. */
function splitFields(text: string): LineField[] | undefined {
  const fields: LineField[] = [];
  let end = (FIELD.lastIndex = 0);
  for (let match; fields.length < MAX_FIELDS && (match = FIELD.exec(text)); end = FIELD.lastIndex)
    fields.push({ name: match[1], text: match[2] ?? match[3], isQuoted: match[2] !== undefined });
  const isCutShort =
    /^\s+"[^"]*$/.test(text.slice(end)) && fields.filter(({ isQuoted }) => isQuoted).length < 3;
  return isCutShort ? undefined : fields;
}

/**
 * Before the time stand the client, the ident and the user. A virtual host may stand before the client or
 * in the ident's place, and other addresses beside the client.
 */
function readFront(front: string): Pick<Request, 'address' | 'otherAddresses' | 'host'> | undefined {
  const words = front.split(/(?<!,) +/);
  const hasHost = words.length > 3 && (HOST_NAME.test(words[0]) || words[0] === '_') && words[1] !== '-';
  const host = hasHost ? words.shift() : undefined;
  const isGap = (word: string) => word === '-' || word === 'unknown';
  const addresses = words.slice(0, Math.max(1, words.length - 2)).filter(isAddress);
  const startsRight = isAddress(words[0]) || (isGap(words[0]) && isAddress(words[1] ?? ''));
  // A name or a hash may stand for the address, but so may a word of what wraps the line.
  const isNamed = CLIENT.test(words[0]) && (words[1] === '-' || (words.length === 3 && !isAddress(words[1])));
  if (!startsRight && !isNamed) return undefined;
  const address = addresses.pop() ?? words[0];
  const ident = words.at(-2) ?? '';
  return {
    address,
    otherAddresses:
      addresses.length > 0 ? addresses.map((text, at) => ({ name: `#-${at}`, text })) : undefined,
    host: host ?? (HOST_NAME.test(ident) ? ident : undefined),
  };
}

/** Hosting firms and proxies add fields anywhere, so each is told by its looks. */
function parseByLooks(line: string): Request | string | undefined {
  const time = TIME.exec(line.slice(0, MAX_FRONT_LENGTH));
  const front = time && readFront(line.slice(0, time.index));
  const fields = front && splitFields(line.slice(time.index + time[0].length));
  if (!fields) return undefined;
  const asked = fields.findIndex(({ text, isQuoted }) => isQuoted && REQUEST_LINE.test(text));
  const requestAt = asked < 0 ? fields.findIndex(({ isQuoted }) => isQuoted) : asked;
  const statusAt = fields.findIndex(({ text }, at) => at > requestAt && STATUS.test(text));
  if (requestAt < 0 || statusAt < 0 || statusAt === fields.length - 1) return undefined;
  const requestLine = splitRequestLine(fields[requestAt].text);
  if (!requestLine) return NOT_A_REQUEST;

  const headers = fields.slice(statusAt + 1).filter(({ isQuoted }) => isQuoted);
  const agent =
    headers.find(({ text }) => text.startsWith('Mozilla/')) ??
    headers.find(({ text }, at) => at > 0 && AGENT.test(text)) ??
    headers.at(1);
  const before = agent ? headers.slice(0, headers.indexOf(agent)) : headers;
  const referrer = before.find(({ text }) => WEB_ADDRESS.test(text)) ?? (agent && before.at(-1));
  const request: Request = {
    ...front,
    ...requestLine,
    time: time[1],
    status: fields[statusAt].text,
    referrer: referrer && unescapeUrl(referrer.text),
    agent: agent?.text,
  };
  // Past the user agent, a name may as well be that of a server behind the proxy.
  const lastHostAt = agent ? fields.indexOf(agent) : statusAt;
  for (const [at, field] of fields.entries()) {
    if (field === agent || field === referrer) continue;
    if (at < lastHostAt && HOST_NAME.test(field.text)) request.host ??= field.text;
    request.otherAddresses = withAddress(request.otherAddresses, field.name ?? `#${at}`, field.text);
  }
  return request;
}

/** NCSA's Common and Combined formats, as Apache, nginx and most others write them. */
export const commonFormat: LogFormat = {
  name: 'Common or Combined log',
  parse(line) {
    const match = PLAIN_LINE.exec(line);
    if (!match) return parseByLooks(line);
    const { method, target } = splitRequestLine(match[3])!;
    return {
      address: match[1],
      time: match[2],
      method,
      target,
      status: match[4],
      referrer: match[5] && unescapeUrl(match[5]),
      agent: match[6],
    };
  },
};
