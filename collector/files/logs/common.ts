import {
  clientOf,
  isAddress,
  type LogFormat,
  NOT_A_REQUEST,
  splitRequestLine,
  unescapeUrl,
} from './request.js';

export const QUOTED = String.raw`"([^"\\]*(?:\\.[^"\\]*)*)"`;

const LINE = new RegExp(
  String.raw`^([^[]{1,600}) \[([^\]]{11,40})\] ${QUOTED} (\d{3}|-) (?:\d+|-)(?: ${QUOTED} ${QUOTED}(.*)|$| (?!"[^"]*$|"[^"]*" "))`,
);
const SYSLOG_PREFIX = /^.*?: /;
const FORWARDED_FOR = /^ "([^"]+)"/;

/**
 * Before the time stand the client, the ident and the user. Before the client may stand a virtual host,
 * and the client may be a list of addresses, or be followed by the proxy's.
 */
function readPrefix(prefix: string): { address: string; host?: string } {
  const space = prefix.indexOf(' ');
  if (prefix.length === space + 4 && prefix.endsWith(' - -')) return { address: prefix.slice(0, space) };
  const words = prefix.replace(SYSLOG_PREFIX, (match) => (match.endsWith(':: ') ? match : '')).split(/,? /);
  const [first, second] = words;
  const isServerAddress = /^[\d.]+:\d+$/.test(first) && words.length > 3;
  if (words.length > 3 && (!isAddress(first) || isServerAddress) && second !== '-')
    return { host: first, address: second };
  return { address: first === '-' || first === 'unknown' ? second : first };
}

/** NCSA's Common and Combined formats, as Apache, nginx and most others write them. */
export const commonFormat: LogFormat = {
  name: 'Common or Combined log',
  parse(line) {
    const match = LINE.exec(line);
    if (!match) return undefined;
    const request = splitRequestLine(match[3]);
    if (!request) return NOT_A_REQUEST;
    const { address, host } = readPrefix(match[1]);
    return {
      address: match[7] ? clientOf(address, FORWARDED_FOR.exec(match[7])?.[1]) : address,
      time: match[2],
      method: request.method,
      target: request.target,
      status: match[4],
      host,
      referrer: match[5] && unescapeUrl(match[5]),
      agent: match[6],
    };
  },
};
