import { MongoBulkWriteError } from 'mongodb';
import type { Session } from '../../contract/session.js';
import type { Database } from '../database.js';
import {
  type Client,
  documentId,
  FORMAT,
  sessionsOf,
  type StoredView,
  toDocument,
  type SessionDocument,
} from './document.js';

/** Some of a session's views, to be merged into whatever is stored of it. */
export interface SessionPart {
  site: string;
  session: string;
  /** The earliest of these views, on our clock. */
  start: number;
  stored: number;
  client: Client;
  via?: SessionDocument['via'];
  views: Map<string, StoredView>;
}

const FAILED_VALIDATION = 121;
const VIEWS_PER_IMPORT_BATCH = 5000;

/** Resolves once the parts are journaled, with those refused because their session is full. */
export async function writeParts(database: Database, parts: SessionPart[]): Promise<SessionPart[]> {
  if (parts.length === 0) return [];
  try {
    await sessionsOf(database).bulkWrite(
      parts.map(({ site, session, start, stored, client, via, views }) => ({
        updateOne: {
          filter: { _id: documentId(site, session) },
          update: {
            $setOnInsert: { format: FORMAT, site, via, ...client },
            $min: { start },
            $max: { stored, ...Object.fromEntries([...views].map(([id, view]) => [`views.${id}`, view])) },
          },
          upsert: true,
        },
      })),
      { ordered: false, ignoreUndefined: true },
    );
    return [];
  } catch (error) {
    if (!(error instanceof MongoBulkWriteError)) throw error;
    const errors = [error.writeErrors].flat();
    if (errors.length === 0 || errors.some(({ code }) => code !== FAILED_VALIDATION)) throw error;
    return errors.map(({ index }) => parts[index]);
  }
}

function toPart(site: string, session: Session): SessionPart {
  const { start, stored, via, device, views } = toDocument(site, session, 'table');
  return {
    site,
    session: session.id,
    start,
    stored,
    via,
    client: { device },
    views: new Map(Object.entries(views)),
  };
}

/**
 * Stores whole sessions, from a file or the simulator. A view is known by its session and its time, so
 * writing a session again, or a longer version of it, adds only what is new.
 */
export async function writeSessions(
  database: Database,
  site: string,
  sessions: Iterable<Session> | AsyncIterable<Session>,
): Promise<{ sessions: number; views: number; viewsOverLimit: number }> {
  const totals = { sessions: 0, views: 0, viewsOverLimit: 0 };
  let batch: SessionPart[] = [];
  let batchViews = 0;
  let writing = Promise.resolve();
  const send = async () => {
    await writing;
    writing = writeParts(database, batch).then((refused) => {
      for (const { views } of refused) {
        totals.views -= views.size;
        totals.viewsOverLimit += views.size;
      }
    });
    // The next batch is built meanwhile, and a failure surfaces when this one is awaited.
    writing.catch(() => {});
    batch = [];
    batchViews = 0;
  };
  for await (const session of sessions) {
    if (session.views.length === 0) continue;
    const part = toPart(site, session);
    batch.push(part);
    totals.sessions++;
    totals.views += part.views.size;
    totals.viewsOverLimit += session.views.length - part.views.size;
    batchViews += part.views.size;
    if (batchViews >= VIEWS_PER_IMPORT_BATCH) await send();
  }
  await send();
  await writing;
  return totals;
}
