import { stringify } from 'csv-stringify/sync';
import { countryOf } from '../../contract/country.js';
import type { Session, SessionEvent, View } from '../../contract/session.js';
import { memoizeText } from '../../support/memo.js';
import { ESCAPED_FORMULA } from './tables/cells.js';

const HEADER =
  'session,time,url,from,title,engaged_ms,status,source,device,prefetches,prefetched,medium,campaign,event_name,value,order_id,event_detail,browser,system,country\n';
const ROWS_A_CHUNK = 2000;

const NEEDS_NO_QUOTES = /^(?:\w[\w.-]*)?$/;
const REMEMBERED_CHARACTERS = 4_000_000;

const quoted = (value: string | number): string =>
  stringify([[value]], { escape_formulas: true, eof: false });
// Most cells repeat, and the library takes far longer over one than a lookup does.
const remembered = memoizeText(quoted, REMEMBERED_CHARACTERS);
const cell = (value = ''): string => (NEEDS_NO_QUOTES.test(value) ? value : remembered(value));
/** Text that only looks escaped gets an apostrophe too, so that reading can always take one off. */
const text = (value = ''): string => cell(ESCAPED_FORMULA.test(value) ? `'${value}` : value);
const number = (value?: number): string =>
  value === undefined ? '' : value < 0 ? quoted(value) : String(value);

function rowsOf(session: Session): string[] {
  const { views, events = [], source, medium, campaign, device, browser, system } = session;
  const id = text(session.id);
  const [origin, tags, client] = [
    [source, device],
    [medium, campaign],
    [browser, system, countryOf(session)],
  ].map((texts) => texts.map((value) => text(value)).join());
  const rowOf = ({ time, page }: View | SessionEvent, view?: View, event?: SessionEvent): string =>
    [
      id,
      new Date(time).toISOString(),
      cell(page),
      cell(view?.from),
      text(view?.title),
      number(view?.engagedMs),
      view && (view.notFound ? '404' : '200'),
      origin,
      number(view?.prefetches),
      view?.prefetched ? 'true' : '',
      tags,
      event ? [text(event.name), number(event.value), text(event.id), text(event.detail)].join() : ',,,',
      `${client}\n`,
    ].join();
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
  const rows: string[] = [];
  for await (const session of sessions) {
    rows.push(...rowsOf(session));
    if (rows.length >= ROWS_A_CHUNK) yield rows.splice(0).join('');
  }
  yield rows.join('');
}
