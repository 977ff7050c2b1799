import { DOWNLOAD, OUTBOUND } from '../../../contract/event.js';
import { LIMITS } from '../../../contract/limits.js';
import type { Device } from '../../../contract/session.js';
import { memoizeText } from '../../../support/memo.js';
import { readAmount } from '../../amounts.js';
import { cleanTag } from '../../campaigns.js';
import { cleanHost } from '../../text.js';
import { readUserAgent } from '../../user-agent.js';
import { detached, type HitDetails, type HitEvent, type Visitor } from '../hits.js';
import { NO_ID } from '../line-counts.js';
import { excerpt } from '../lines.js';
import { toLocation } from '../locations.js';
import type { FileContext } from '../reader.js';
import type { HitsByVisitor } from '../visitors.js';
import { ESCAPED_FORMULA } from './cells.js';
import type { Columns, Layout } from './columns.js';

/** As GA4, Umami (1), Matomo (action) and others call it. */
const PAGE_VIEW = /^(?:\$?page[ _-]?(?:view(?:ed)?|load)?|view|action|1(?:\.0+)?(?:e\+0+)?|)$/i;
const NO_VALUE = /^(?:null|nan|none|n\/a|undefined|\\N|-|\(not set\)|#[a-z/\d]+[!?]|#n\/a)$/i;
const STARTS_WITH_HOST = /^(?:[\w-]{1,63}\.){1,8}[a-z]{2,24}(?::\d+)?\/|^www\./i;
const ROUNDED_ID = /\dE\+(?:09|[12]\d)/;
const MAX_ID_LENGTH = 200;
const PLAIN_NAME = /^[\w .+-]{1,40}$/;
const DEVICES = new Map<string, Device>([
  ['desktop', 'desktop'],
  ['laptop', 'desktop'],
  ['mobile', 'mobile'],
  ['smartphone', 'mobile'],
  ['phablet', 'mobile'],
  ['phone', 'mobile'],
  ['tablet', 'tablet'],
]);

const cleanCell = memoizeText((tag) => cleanTag(tag) ?? '', 500_000);

export function cellAt(cells: string[], column: number | undefined): string {
  if (column === undefined) return '';
  const cell = cells[column]?.trim() ?? '';
  return cell[0] === "'" && ESCAPED_FORMULA.test(cell) ? cell.slice(1) : cell;
}

function valueAt(cells: string[], column: number | undefined): string {
  const cell = cellAt(cells, column);
  return cell && cell.length < 10 && NO_VALUE.test(cell) ? '' : cell;
}

/** A data frame writes a column of whole numbers as `7.0` once one of them is missing. */
function idAt(cells: string[], column: number | undefined): string {
  const id = valueAt(cells, column);
  return id.endsWith('.0') && /^\d+\.0$/.test(id) ? id.slice(0, -2) : id;
}

/** Flattened, GA4's export has a row for each parameter, and only that of the address counts. */
export function isOtherParameter(cells: string[], { parameter }: Columns): boolean {
  return parameter !== undefined && cellAt(cells, parameter) !== 'page_location';
}

/** Undefined for a page view. */
function eventOf(
  cells: string[],
  columns: Columns,
  layout: Layout,
  { visitors, lineCounts }: FileContext,
): HitEvent | undefined {
  if (columns.event === undefined) return undefined;
  // In our own export, an event may be named `view` or `none`.
  const textAt = layout.isOwnExport ? cellAt : valueAt;
  const type = textAt(cells, columns.event);
  if (layout.isOwnExport ? !type : PAGE_VIEW.test(type)) return undefined;
  if (layout.isVisitsLog && type === 'download') return { name: DOWNLOAD, isUrlTheFile: true };
  if (layout.isVisitsLog && type === 'outlink') {
    const link = URL.parse(cellAt(cells, columns.url));
    return { name: OUTBOUND, detail: link ? cleanHost(link) : undefined };
  }
  const amount = valueAt(cells, columns.revenue) || valueAt(cells, columns.value);
  const value = amount ? readAmount(amount) : undefined;
  if (amount && !(Math.abs(value ?? NaN) <= LIMITS.eventValue))
    lineCounts.notice('Some events are kept without their value, which is no amount; write it as 1277.50.');
  // Umami numbers its types, and those without a name are its own measurements.
  const isNumbered =
    columns.eventName !== undefined && columns.eventName !== columns.event && /^\d+$/.test(type);
  const name =
    textAt(cells, columns.eventName) || textAt(cells, columns.goalName) || (isNumbered ? '' : type);
  const id = layout.isOwnExport
    ? cellAt(cells, columns.order)
    : idAt(cells, columns.order) || idAt(cells, columns.transaction);
  return {
    name: visitors.shared(name),
    value: Number.isFinite(value) ? value : undefined,
    id: detached(id),
    detail: visitors.shared(textAt(cells, columns.detail)),
  };
}

/** People and tools leave out the scheme, or the first slash. */
export function completeUrl(url: string): string {
  if (url.startsWith('/'))
    return url[1] === '/' && /^\/\/[\w-]+[.:][\w.:-]+\//.test(url) ? `https:${url}` : url;
  if (STARTS_WITH_HOST.test(url)) return `https://${url}`;
  return /^[a-z][a-z\d+.-]*:/i.test(url) ? url : `/${url}`;
}

/** Umami keeps the query apart, and the anchor in the path. */
function withQuery(url: string, query: string): string {
  if (!query || /^[^#]*\?/.test(url)) return url;
  return url.replace(/(?=#)|$/, () => (query.startsWith('?') ? query : `?${query}`));
}

function locationOf(cells: string[], columns: Columns): string | undefined {
  const url = cells[columns.url!]?.startsWith('/') ? cells[columns.url!].trim() : valueAt(cells, columns.url);
  if (!url) return undefined;
  return toLocation(completeUrl(withQuery(url, valueAt(cells, columns.query))), valueAt(cells, columns.host));
}

function referrerOf(cells: string[], columns: Columns): string {
  const referrer = valueAt(cells, columns.referrer);
  if (referrer)
    return completeUrl(referrer.includes('/') || !referrer.includes('.') ? referrer : `${referrer}/`);
  const host = valueAt(cells, columns.referrerHost);
  const path = valueAt(cells, columns.referrerPath);
  const address = host ? `https://${host}${path || '/'}` : path;
  return address && withQuery(address, valueAt(cells, columns.referrerQuery));
}

function detailsOf(
  cells: string[],
  columns: Columns,
  layout: Layout,
  visitors: HitsByVisitor,
): HitDetails | undefined {
  const hasTags = (columns.source ?? columns.medium ?? columns.campaign) !== undefined;
  if (!layout.isOwnExport && columns.title === undefined && !hasTags) return undefined;
  const text = (column?: number) => {
    const value = layout.isOwnExport ? cellAt(cells, column) : valueAt(cells, column);
    return value ? visitors.shared(value) : undefined;
  };
  const tag = (column?: number) => cleanCell(text(column) ?? '') || undefined;
  const tags = { source: tag(columns.source), medium: tag(columns.medium), campaign: tag(columns.campaign) };
  const count = (column?: number) => {
    const value = Number(cellAt(cells, column) || NaN);
    return value >= 0 && value < 2 ** 31 ? Math.round(value) : undefined;
  };
  return {
    title: text(columns.title),
    tags: tags.source || tags.medium || tags.campaign ? tags : undefined,
    from: text(columns.from),
    engagedMs: count(columns.engagedMs),
    prefetches: count(columns.prefetches),
    prefetched: /^(?:true|1)$/i.test(cellAt(cells, columns.prefetched)),
    isNamed: layout.isOwnExport,
  };
}

/** Other tools have columns of these names too, but spell their values in ways of their own. */
function traitsOf(cells: string[], columns: Columns, visitors: HitsByVisitor): Visitor['traits'] {
  const [browser, system, country] = [columns.browser, columns.system, columns.country].map((column) =>
    PLAIN_NAME.test(cellAt(cells, column)) ? visitors.shared(cellAt(cells, column)) : undefined,
  );
  return { browser, system, country };
}

/** Adds one view or event to its visitor's hits, or says what is wrong with it. */
export function addRow(
  cells: string[],
  columns: Columns,
  time: number,
  layout: Layout,
  context: FileContext,
): string | undefined {
  const { visitors, lineCounts } = context;
  if (!(time >= 0)) return `${excerpt(cellAt(cells, columns.time), 40)} is not a date and time`;
  const event = eventOf(cells, columns, layout, context);
  const isElsewhere = layout.isVisitsLog && event?.name === OUTBOUND;
  const url = (!isElsewhere && locationOf(cells, columns)) || '';
  if (!url && !event) return 'the page is missing or is no web address';
  const visitorId = idAt(cells, columns.visitor);
  // Without its visitor, GA4's session id is only the second in which many may have begun.
  const lacksVisitor = layout.sessionIsPerVisitor && columns.visitor !== undefined && !visitorId;
  const session = lacksVisitor ? '' : idAt(cells, columns.session);
  // An order is worth a visit of its own where nobody is named.
  const key =
    session && visitorId && layout.sessionIsPerVisitor
      ? `${visitorId}.${session}`
      : session || visitorId || (event?.id && `order ${event.id}`);
  if (!key) {
    lineCounts.dropped.add(NO_ID);
    return undefined;
  }
  if (key.length > MAX_ID_LENGTH) return `the id is longer than ${MAX_ID_LENGTH} characters`;

  if (key.includes('E+') && ROUNDED_ID.test(key)) {
    lineCounts.notice(
      'A spreadsheet has rounded ids to the likes of 1.23E+15, which merges visitors; export them again as text.',
    );
  }
  if (url.includes('\ufffd'))
    lineCounts.notice('Some URLs are not UTF-8; name the encoding, as in --encoding windows-1252.');

  const userAgent = valueAt(cells, columns.agent);
  const agent = userAgent ? readUserAgent(userAgent) : undefined;
  if (typeof agent === 'string') {
    lineCounts.dropped.add(agent);
    return undefined;
  }
  const visitor = visitors.of(session ? 'session' : 'visitor', key);
  visitor.device ??=
    columns.device === undefined ? agent?.device : DEVICES.get(cellAt(cells, columns.device).toLowerCase());
  visitor.traits ??= layout.isOwnExport
    ? traitsOf(cells, columns, visitors)
    : agent && { browser: agent.browser, system: agent.system };
  const referrer = referrerOf(cells, columns);
  const status = cellAt(cells, columns.status);
  visitors.add(visitor, {
    time,
    url: visitors.shared(url),
    referrer: referrer ? visitors.shared(referrer) : undefined,
    notFound: status === '404' || status === '410' || undefined,
    details: detailsOf(cells, columns, layout, visitors),
    event,
    background: undefined,
    file: lineCounts.files.length,
  });
  return undefined;
}
