import type { Session } from '../../contract/session.js';
import type { Database } from '../database.js';
import { toDocument } from './document.js';
import { type SessionPart, SessionWriter } from './write.js';

const VIEWS_PER_BATCH = 5000;

function toPart(site: string, session: Session): SessionPart {
  const { start, stored, via, client, views } = toDocument(site, session, 'table');
  return { site, session: session.id, start, stored, via, client, views: new Map(Object.entries(views)) };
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
  const writer = new SessionWriter(database);
  let batch: SessionPart[] = [];
  let batchViews = 0;
  let writing = Promise.resolve();
  const send = async () => {
    await writing;
    writing = writer.write(batch).then((refused) => {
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
    if (batchViews >= VIEWS_PER_BATCH) await send();
  }
  await send();
  await writing;
  return totals;
}
