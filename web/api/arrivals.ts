import type { Site } from '../../contract/site/index.js';
import type { Database } from '../../store/database.js';
import { readIntake, readStrays } from '../../store/intake/index.js';
import { countSessions, latestViewTime } from '../../store/sessions/index.js';
import { DAY } from '../../support/time.js';
import { field } from '../http.js';
import { wholeNumberIn } from '../parameters.js';

export function lastDays(query: unknown) {
  const days = wholeNumberIn('days', field(query, 'days') || '30', 1, 36_500);
  return { days, range: { from: Date.now() - days * DAY } };
}

/** What came in over the query's last `days`, and what was dropped. It needs no run. */
export async function readArrivals(database: Database, site: Site, query: unknown) {
  const { name } = site;
  const { days, range } = lastDays(query);
  const [sessions, lastView, intake, strays] = await Promise.all([
    countSessions(database, name, range),
    latestViewTime(database, name),
    readIntake(database, name, range),
    readStrays(database, site, range),
  ]);
  return {
    days,
    sessions,
    lastViewAt: lastView === undefined ? null : new Date(lastView),
    ...intake,
    ...strays,
  };
}
