import { UserError } from '../../../support/errors.js';

/** The usual names of each column, best first, in lower case and without punctuation. */
const NAMES = {
  session: 'session visitid idvisit gasessionid sessionid visit sessionkey sessionnumber sid sesion sitzung',
  visitor:
    'visitor visitorid idvisitor userpseudoid clientid fullvisitorid anonymousid distinctid deviceid cookieid userid user uid clientip ipaddress visitip ip',
  time: 'timestamp eventtimestamp datetime createdat servertime eventtime viewedat visitedat occurredat dateandtime datehourminute time ts timeofday hora zeit',
  date: 'date eventdate day fecha datum',
  visitStart: 'firstactiontimestamp',
  url: 'url pagelocation pageurl fullurl urlpath pagepathquerystring pagepathandquerystring pagepath path pathname page uri requesturi actionurl currenturl href eventparamsvaluestringvalue stringvalue pagina seite',
  query: 'urlquery querystring',
  host: 'hostname host',
  referrer: 'referrer referer pagereferrer referrerurl refererurl httpreferer',
  referrerHost: 'referrerdomain',
  referrerPath: 'referrerpath',
  referrerQuery: 'referrerquery',
  title: 'pagetitle title',
  agent: 'useragent httpuseragent',
  device: 'device devicecategory devicetype',
  // GA4's `traffic_source` is left out: it names what first brought the user, and not this visit.
  source: 'source utmsource sessionsource collectedtrafficsourcemanualsource manualsource campaignsource',
  medium: 'medium utmmedium sessionmedium collectedtrafficsourcemanualmedium manualmedium campaignmedium',
  campaign:
    'campaign utmcampaign campaignname sessioncampaign sessioncampaignname collectedtrafficsourcemanualcampaignname manualcampaignname',
  event: 'eventtype eventname event hittype',
  // Beside a column of types, as in Umami's export.
  eventName: 'eventname',
  goalName: 'goalname',
  revenue: 'revenue purchaserevenue ecommercepurchaserevenue ordertotal ordervalue',
  value: 'value eventvalue amount',
  order: 'orderid ordernumber',
  transaction: 'transactionid ecommercetransactionid',
  detail: 'eventdetail',
  parameter: 'eventparamskey key',
  status: 'status statuscode httpstatus',
  from: 'from',
  engagedMs: 'engagedms',
  prefetches: 'prefetches',
  prefetched: 'prefetched',
  browser: 'browser',
  system: 'system',
  country: 'country',
};

export type Role = keyof typeof NAMES;
/** The index of each column that a table has. */
export type Columns = Partial<Record<Role, number>>;

export interface Layout {
  format: string;
  /** One for each view that a row can hold: Matomo writes a whole visit on a row. */
  slots: Columns[];
  /** GA4's session ids tell one visitor's sessions apart, and no more. */
  sessionIsPerVisitor: boolean;
  isUtc: boolean;
  isOwnExport: boolean;
  /**
   * Matomo's visits log gives the address that a link led to in place of the page, and adds the site's
   * offset from UTC to each action's timestamp.
   */
  isVisitsLog: boolean;
}

const MAPPABLE_ROLES: Role[] = [
  'session',
  'visitor',
  'time',
  'date',
  'url',
  'referrer',
  'title',
  'host',
  'agent',
  'device',
  'source',
  'medium',
  'campaign',
  'event',
  'value',
  'order',
  'status',
];

/** As `url (actionDetails 0)` and `actionDetails_0_url` are in plain. */
const MATOMO_ACTION = /^(?:([a-z]+)actiondetails(\d+)|actiondetails(\d+)([a-z]+))$/;
const MATOMO_ROLES = new Map<string, Role>([
  ['url', 'url'],
  ['timestamp', 'time'],
  ['type', 'event'],
  ['pagetitle', 'title'],
  ['eventaction', 'eventName'],
  ['goalname', 'goalName'],
  ['eventvalue', 'value'],
  ['revenue', 'revenue'],
  ['orderid', 'order'],
]);

export function plainName(name: string): string {
  return name
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[^\p{L}\d]/gu, '');
}

function matomoActions(header: string[]): Columns[] {
  const actions = new Map<number, Columns>();
  for (const [index, name] of header.entries()) {
    const match = MATOMO_ACTION.exec(plainName(name));
    const role = match && MATOMO_ROLES.get(match[1] ?? match[4]);
    if (!role) continue;
    const position = Number(match[2] ?? match[3]);
    actions.set(position, { ...actions.get(position), [role]: index });
  }
  return [...actions].sort(([a], [b]) => a - b).map(([, columns]) => columns);
}

/** Finds what it can in a row that may be the header; `missingRoles` tells whether that is enough. */
export function findLayout(header: string[], mapped: Record<string, string> = {}): Layout {
  // A unit or zone in brackets, as in "Time (UTC)", is no part of the name.
  const names = header.map((name) => plainName(name.replace(/\([^()]*\)\s*$/, '')));
  const has = (name: string) => names.includes(name);
  const columns: Columns = {};
  for (const [role, usual] of Object.entries(NAMES) as [Role, string][]) {
    const name = usual.split(' ').find(has);
    if (name) columns[role] = names.indexOf(name);
  }
  // Umami's "session" is a visitor, for as long as a month.
  const isUmami = has('urlpath') && has('createdat') && has('sessionid');
  if (isUmami && !has('visitid'))
    [columns.visitor, columns.session] = [names.indexOf('sessionid'), undefined];
  if (!names[columns.url!]?.endsWith('stringvalue')) columns.parameter = undefined;
  if (mapped.visitor && !mapped.session) columns.session = undefined;
  if (mapped.value) columns.revenue = undefined;
  if (mapped.event) columns.eventName = undefined;
  for (const [role, name] of Object.entries(mapped) as [Role, string][]) {
    const index = header.findIndex((cell) => plainName(cell) === plainName(name));
    columns[role] = index < 0 ? undefined : index;
  }
  if (columns.time === undefined && !mapped.time) [columns.time, columns.date] = [columns.date, undefined];

  const actions = matomoActions(header);
  const { session, visitor, visitStart, device, referrer, source, medium, campaign } = columns;
  const isOwnExport = has('from') && has('engagedms');
  if (!isOwnExport) columns.from = undefined;
  const tool = isUmami ? 'Umami' : has('userpseudoid') ? 'GA4' : has('idvisit') ? 'Matomo' : undefined;
  return {
    format: tool ? `${tool} CSV` : 'CSV',
    slots: actions.length
      ? actions.map((action, index) => ({
          session,
          visitor,
          visitStart,
          device,
          ...(index === 0 && { referrer, source, medium, campaign }),
          ...action,
        }))
      : [columns],
    sessionIsPerVisitor: names[session!] === 'gasessionid',
    isUtc: tool !== undefined || /utc|gmt/i.test(header[columns.time!] ?? ''),
    isOwnExport,
    isVisitsLog: actions.length > 0,
  };
}

export function missingRoles({ slots: [columns] }: Layout, mapped: Record<string, string> = {}): Role[] {
  const needed = [
    columns.visitor === undefined ? 'session' : 'visitor',
    'time',
    'url',
    ...Object.keys(mapped),
  ];
  return [...new Set(needed as Role[])].filter((role) => columns[role] === undefined);
}

/** Reads flags such as `url=Page address`. */
export function parseColumnFlags(flags: readonly string[]): Record<string, string> {
  return Object.fromEntries(
    flags.map((flag) => {
      const [, role = '', name] = /^(\w+)=(.+)$/.exec(flag) ?? [];
      if (MAPPABLE_ROLES.includes(role.toLowerCase() as Role)) return [role.toLowerCase(), name];
      throw new UserError(
        `Write --column "${flag}" as ROLE=NAME, with a role among ${MAPPABLE_ROLES.join(', ')}.`,
      );
    }),
  );
}
