import {
  type AddressField,
  isBlank,
  NOT_A_REQUEST,
  type Request,
  splitRequestLine,
  unescapeUrl,
} from './request.js';

/**
 * What servers call each field, best first, in lower case and without punctuation: W3C's names, nginx's
 * variables, and the keys of Caddy, Traefik, Cloudflare, Google Cloud, Elastic's common schema and hand-written JSON formats.
 */
const NAMES = {
  address:
    'requestclientip requestremoteip httprequestremoteip clienthost clientip cip remoteaddr remoteip ip requestremoteaddr clientaddr remotehost client remoteaddress clientaddress sourceip sourceaddress',

  time: 'startutc timeiso8601 timelocal msec timestamp timestampms edgestarttimestamp ts datetime time startlocal',
  date: 'date datelocal',
  requestLine: 'request requestline',
  method:
    'csmethod requestmethod method clientrequestmethod httpmethod httprequestrequestmethod httprequestmethod verb',
  target:
    'requesturi requestpath csuristem clientrequesturi csuri uri url path requesturl httprequestrequesturl urloriginal urlpath documenturi',
  query: 'csuriquery querystring urlquery args query',
  status:
    'scstatus downstreamstatus status statuscode edgeresponsestatus responsestatus responsecode httprequeststatus httpresponsestatuscode response',
  host: 'xhostheader cshost requesthost httphost host vhost clientrequesthost urldomain servername',
  referrer:
    'csreferer csreferrer httpreferer httpreferrer referer referrer requestreferer requestheadersreferer clientrequestreferer httprequestreferer httprequestreferrer',
  agent:
    'csuseragent httpuseragent useragent requestuseragent requestheadersuseragent clientrequestuseragent httprequestuseragent useragentoriginal agent ua',
  contentType: 'sccontenttype senthttpcontenttype respheaderscontenttype downstreamcontenttype',
  destination: 'requestheaderssecfetchdest httpsecfetchdest requestsecfetchdest',
  purpose: ['secpurpose', 'purpose', 'nextrouterprefetch', 'xsecpurpose', 'xmoz']
    .flatMap((header) => ['requestheaders', 'http', 'request', 'cs'].map((place) => place + header))
    .join(' '),
};

export type Field = keyof typeof NAMES;

const RANKS = new Map(
  Object.entries(NAMES).flatMap(([field, names]) =>
    names.split(' ').map((name, rank) => [name, { field: field as Field, rank }] as const),
  ),
);

export const plainKey = (name: string): string => name.toLowerCase().replace(/[^a-z\d]/g, '');

export function fieldNamed(name: string): { field: Field; rank: number } | undefined {
  return RANKS.get(plainKey(name));
}

/** What a format lacks to tell who asked for what and when. */
export function missingField(
  has: Partial<Record<Field, unknown>>,
  hasOtherAddress: boolean,
): string | undefined {
  if (has.address === undefined && !hasOtherAddress) return "the client's address";
  if ((has.time ?? has.date) === undefined) return 'the time';
  return (has.target ?? has.requestLine) === undefined ? 'the URL' : undefined;
}

export function toRequest(
  get: (field: Field) => string | undefined,
  otherAddresses: AddressField[] | undefined,
): Request | string {
  const requestLine = get('requestLine');
  const request = requestLine === undefined ? undefined : splitRequestLine(requestLine);
  let target = request?.target ?? get('target') ?? (requestLine?.startsWith('/') ? requestLine : undefined);
  if (isBlank(target)) return NOT_A_REQUEST;
  const query = get('query');
  if (!isBlank(query) && !target.includes('?')) target += query.startsWith('?') ? query : `?${query}`;
  const [date, time, referrer] = [get('date'), get('time'), get('referrer')];
  return {
    address: get('address') ?? '-',
    otherAddresses,
    time: date && time && /^\d\d?:/.test(time) ? `${date} ${time}` : (time ?? date ?? ''),
    method: request?.method ?? (get('method')?.trim().toUpperCase() || undefined),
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
