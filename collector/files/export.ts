import { stringify } from 'csv-stringify/sync';
import type { Session } from '../../contract/session.js';
import { ESCAPED_FORMULA } from './tables/cells.js';

const HEADER = 'session,time,url,from,title,engaged_ms,status,source,device,prefetches,prefetched\n';
const ROWS_A_CHUNK = 2000;

/** Text that only looks escaped gets an apostrophe too, so that reading can always take one off. */
const text = (value = '') => (ESCAPED_FORMULA.test(value) ? `'${value}` : value);

/** Sessions as CSV, a view a row, with all that is needed to read them back as they were. */
export async function* toViewsCsv(
  sessions: Iterable<Session> | AsyncIterable<Session>,
): AsyncGenerator<string> {
  yield HEADER;
  const rows: (string | number | undefined)[][] = [];
  const flush = () => stringify(rows.splice(0), { escape_formulas: true });
  for await (const { id, views, source, device } of sessions) {
    for (const view of views) {
      rows.push([
        text(id),
        new Date(view.time).toISOString(),
        view.page,
        view.from,
        text(view.title),
        view.engagedMs,
        view.notFound ? 404 : 200,
        text(source),
        device,
        view.prefetches,
        view.prefetched ? 'true' : undefined,
      ]);
    }
    if (rows.length >= ROWS_A_CHUNK) yield flush();
  }
  yield flush();
}
