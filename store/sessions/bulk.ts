import { MongoBulkWriteError } from 'mongodb';
import { LIMITS } from '../../contract/limits.js';
import type { Session } from '../../contract/session.js';
import type { Database } from '../database.js';
import { isDuplicateKey } from '../errors.js';
import { changingDays, daysHolding, utcDayOf } from './days.js';
import { type SessionDocument, sessionsOf, toDocument } from './document.js';
import { type SessionPart, SessionWriter } from './write.js';

const VIEWS_PER_BATCH = 5000;

function toParts({ _id, site, start, stored, via, client, views, events }: SessionDocument): SessionPart[] {
  const part = { site, session: _id.slice(site.length + 1), start, stored, via, client };
  return [
    { ...part, views: new Map(Object.entries(views!)) },
    ...(events ? [{ ...part, views: new Map(), events: new Map(Object.entries(events)) }] : []),
  ];
}

/** Inserting is several times cheaper than merging, so only sessions that exist already are merged. */
async function insertOrMerge(
  database: Database,
  site: string,
  documents: SessionDocument[],
): Promise<SessionPart[]> {
  try {
    if (documents.length > 0) await sessionsOf(database).insertMany(documents, { ordered: false });
    return [];
  } catch (error) {
    if (!(error instanceof MongoBulkWriteError && isDuplicateKey(error))) throw error;
    const existing = [error.writeErrors].flat().map(({ index }) => documents[index]);
    const days = await daysHolding(database, { _id: { $in: existing.map(({ _id }) => _id) } });
    return changingDays(database, site, [...days], () =>
      new SessionWriter(database).write(existing.flatMap(toParts)),
    );
  }
}

/**
 * Stores whole sessions, such as the simulator's. A view is known by its session and its time, so
 * writing a session again, or a longer version of it, adds only what is new.
 */
export async function writeSessions(
  database: Database,
  site: string,
  sessions: Iterable<Session> | AsyncIterable<Session>,
): Promise<{ sessions: number; views: number; viewsOverLimit: number }> {
  const totals = { sessions: 0, views: 0, viewsOverLimit: 0 };
  let batch: SessionDocument[] = [];
  let batchViews = 0;
  let writing = Promise.resolve();
  const send = async () => {
    await writing;
    const documents = batch;
    const days = documents.map(({ start }) => utcDayOf(start));
    writing = changingDays(database, site, days, () => insertOrMerge(database, site, documents)).then(
      (refused) => {
        for (const { views } of refused) {
          totals.views -= views.size;
          totals.viewsOverLimit += views.size;
        }
      },
    );
    // The next batch is built meanwhile, and a failure surfaces when this one is awaited.
    writing.catch(() => {});
    batch = [];
    batchViews = 0;
  };
  for await (const session of sessions) {
    if (session.views.length === 0) continue;
    batch.push(toDocument(site, session, 'table'));
    const kept = Math.min(session.views.length, LIMITS.viewsPerSession);
    totals.sessions++;
    totals.views += kept;
    totals.viewsOverLimit += session.views.length - kept;
    batchViews += kept;
    if (batchViews >= VIEWS_PER_BATCH) await send();
  }
  await send();
  await writing;
  return totals;
}
