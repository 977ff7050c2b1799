import { clientOf, NOT_A_REQUEST, type Request, splitRequestLine, unescapeUrl } from './request.js';

/**
 * What servers call each field, best first, in lower case and without punctuation: W3C's names, nginx's
 * variables, and the keys of Caddy, Traefik, Cloudflare and hand-written JSON formats.
 */
const NAMES = {
  address:
    'requestclientip requestremoteip clienthost clientip cip remoteaddr remoteip ip requestremoteaddr clientaddr remotehost client remoteaddress',
  forwardedFor: 'httpcfconnectingip httpxforwardedfor xforwardedfor csxforwardedfor originalip httpxrealip',
  time: 'startutc timeiso8601 timelocal msec timestamp edgestarttimestamp ts datetime time startlocal',
  date: 'date datelocal',
  requestLine: 'request requestline',
  method: 'csmethod requestmethod method clientrequestmethod httpmethod verb',
  target: 'requesturi requestpath csuristem clientrequesturi csuri uri url path requesturl documenturi',
  query: 'csuriquery querystring args query',
  status:
    'scstatus downstreamstatus status statuscode edgeresponsestatus responsestatus responsecode response',
  host: 'xhostheader cshost requesthost httphost host vhost clientrequesthost servername',
  referrer:
    'csreferer csreferrer httpreferer httpreferrer referer referrer requestreferer requestheadersreferer clientrequestreferer',
  agent:
    'csuseragent httpuseragent useragent requestuseragent requestheadersuseragent clientrequestuseragent agent ua',
  contentType: 'sccontenttype senthttpcontenttype respheaderscontenttype downstreamcontenttype',
  destination: 'requestheaderssecfetchdest httpsecfetchdest requestsecfetchdest',
  purpose: 'requestheaderssecpurpose httpsecpurpose requestsecpurpose',
};

export type Field = keyof typeof NAMES;

const RANKS = new Map(
  Object.entries(NAMES).flatMap(([field, names]) =>
    names.split(' ').map((name, rank) => [name, { field: field as Field, rank }] as const),
  ),
);

export function fieldNamed(name: string): { field: Field; rank: number } | undefined {
  return RANKS.get(name.toLowerCase().replace(/[^a-z\d]/g, ''));
}

/** The position of each field among a format's names. */
export function findFields(names: string[]): Partial<Record<Field, number>> {
  const positions: Partial<Record<Field, number>> = {};
  const ranks: Partial<Record<Field, number>> = {};
  for (const [position, name] of names.entries()) {
    const known = fieldNamed(name);
    if (!known || known.rank >= (ranks[known.field] ?? Infinity)) continue;
    ranks[known.field] = known.rank;
    positions[known.field] = position;
  }
  return positions;
}

/** What a format lacks to tell who asked for what and when. */
export function missingField(has: Partial<Record<Field, unknown>>): string | undefined {
  if ((has.address ?? has.forwardedFor) === undefined) return "the client's address";
  if ((has.time ?? has.date) === undefined) return 'the time';
  return (has.target ?? has.requestLine) === undefined ? 'the URL' : undefined;
}

export function toRequest(get: (field: Field) => string | undefined): Request | string {
  const requestLine = get('requestLine');
  const request = requestLine === undefined ? undefined : splitRequestLine(requestLine);
  let target = request?.target ?? get('target') ?? (requestLine?.startsWith('/') ? requestLine : undefined);
  if (!target || target === '-') return NOT_A_REQUEST;
  const query = get('query');
  if (query && query !== '-' && !target.includes('?')) target += query.startsWith('?') ? query : `?${query}`;
  const [date, time, referrer] = [get('date'), get('time'), get('referrer')];
  return {
    address: clientOf(get('address') ?? '-', get('forwardedFor')),
    time: date && time && /^\d\d?:/.test(time) ? `${date} ${time}` : (time ?? date ?? ''),
    method: request?.method ?? get('method'),
    target: unescapeUrl(target),
    status: get('status'),
    host: get('host'),
    referrer: referrer && unescapeUrl(referrer),
    agent: get('agent'),
    contentType: get('contentType'),
    destination: get('destination'),
    purpose: get('purpose'),
  };
}
