import { unsealSession } from '../../contract/page/seal.js';
import type { Session } from '../../contract/session.js';
import type { Database } from '../../store/database.js';
import { type DayEntry, readSessionCopy, writeSessionCopy } from '../../store/days/ledger.js';
import { readRealNames } from '../../store/page-names/index.js';
import {
  countSessionsOfDay,
  type DatedSession,
  daysWithSessions,
  sessionsOfDay,
} from '../../store/sessions/days.js';
import { countSessions, readSessions } from '../../store/sessions/index.js';
import type { TimeRange } from '../../support/time.js';
import { checkedLedger } from './packing.js';
import { isFinished } from './schedule.js';
import { openSessionCopy, SessionCopier } from './session-copy.js';

/** Fewer sessions are read from their documents in less time than it takes to ask for each day. */
const FEWEST_COPIED = 5000;

/** From the day's copy if that still holds, and otherwise from its documents, which are copied for the next run. */
async function* readDay(
  database: Database,
  site: string,
  day: number,
  entry?: DayEntry,
): AsyncGenerator<Iterable<DatedSession>> {
  if (!entry || !isFinished(day, Date.now())) {
    yield* sessionsOfDay(database, site, day);
    return;
  }
  // The count guards against a writer that was killed at the wrong moment, and against changes made by hand.
  const [bytes, count] = await Promise.all([
    readSessionCopy(database, entry),
    countSessionsOfDay(database, site, day),
  ]);
  const copied = bytes && openSessionCopy(bytes, count);
  if (copied) {
    yield copied;
    return;
  }
  const copier = new SessionCopier();
  for await (const batch of sessionsOfDay(database, site, day)) {
    for (const dated of batch) copier.add(dated);
    yield batch;
  }
  await writeSessionCopy(database, site, { day, ticket: entry.ticket }, copier.finish());
}

/** The sessions that `readSessions` gives, many at a time. Each must be walked before the next is asked for. */
export async function* readWindow(
  database: Database,
  site: string,
  range: TimeRange,
  fewestCopied = FEWEST_COPIED,
): AsyncGenerator<Iterable<Session>> {
  if ((await countSessions(database, site, range)) < fewestCopied) {
    for await (const session of readSessions(database, site, range)) yield [session];
    return;
  }
  const { from = -Infinity, to = Infinity } = range;
  const [ledger, realNames] = await Promise.all([
    checkedLedger(database, site),
    readRealNames(database, site),
  ]);
  function* within(batch: Iterable<DatedSession>): Generator<Session> {
    for (const { session, start } of batch)
      if (start >= from && start < to) yield unsealSession(session, realNames);
  }
  for (const day of await daysWithSessions(database, site, range))
    for await (const batch of readDay(database, site, day, ledger.days[day])) yield within(batch);
}
