import { stringify } from 'csv-stringify/sync';
import { countryOf } from '../../contract/country.js';
import type { Session, SessionEvent, View } from '../../contract/session.js';
import { ESCAPED_FORMULA } from './tables/cells.js';

const HEADER =
  'session,time,url,from,title,engaged_ms,status,source,device,prefetches,prefetched,medium,campaign,event_name,value,order_id,event_detail,browser,system,country\n';
const ROWS_A_CHUNK = 2000;

/** Text that only looks escaped gets an apostrophe too, so that reading can always take one off. */
const text = (value = '') => (ESCAPED_FORMULA.test(value) ? `'${value}` : value);

type Row = (string | number | undefined)[];

function rowsOf(session: Session): Row[] {
  const { id, views, events = [], source, medium, campaign, device, browser, system } = session;
  const country = countryOf(session);
  const rowOf = ({ time, page }: View | SessionEvent, view?: View, event?: SessionEvent): Row => [
    text(id),
    new Date(time).toISOString(),
    page,
    view?.from,
    text(view?.title),
    view?.engagedMs,
    view && (view.notFound ? 404 : 200),
    text(source),
    device,
    view?.prefetches,
    view?.prefetched ? 'true' : undefined,
    text(medium),
    text(campaign),
    text(event?.name),
    event?.value,
    text(event?.id),
    text(event?.detail),
    text(browser),
    text(system),
    text(country),
  ];
  // Reading the events back implies the same view again.
  return [...views.filter(({ implied }) => !implied), ...events]
    .sort((a, b) => a.time - b.time)
    .map((item) => ('name' in item ? rowOf(item, undefined, item) : rowOf(item, item)));
}

/** Sessions as CSV, a view or an event a row, with all that is needed to read them back as they were. */
export async function* toViewsCsv(
  sessions: Iterable<Session> | AsyncIterable<Session>,
): AsyncGenerator<string> {
  yield HEADER;
  const rows: Row[] = [];
  const flush = () => stringify(rows.splice(0), { escape_formulas: true });
  for await (const session of sessions) {
    rows.push(...rowsOf(session));
    if (rows.length >= ROWS_A_CHUNK) yield flush();
  }
  yield flush();
}
