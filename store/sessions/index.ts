import type { Filter } from 'mongodb';
import { unsealSession } from '../../contract/page/seal.js';
import type { Session } from '../../contract/session.js';
import type { Site } from '../../contract/site/index.js';
import { DAY, type TimeRange } from '../../support/time.js';
import type { Database } from '../database.js';
import { erasePackedDays } from '../days/ledger.js';
import { eraseIntake } from '../intake/index.js';
import { readRealNames } from '../page-names/index.js';
import { deleteSessions } from './days.js';
import { documentId, type SessionDocument, sessionsOf, toSession } from './document.js';

export { writeSessions } from './bulk.js';
export { SESSIONS } from './document.js';

/** Every write names one `_id`, so hashing it spreads even a single site over all shards. */
export const SESSIONS_SHARD_KEY = { _id: 'hashed' } as const;

function startingIn(site: string, { from = -Infinity, to = Infinity }: TimeRange): Filter<SessionDocument> {
  return { site, start: { $gte: from, $lt: to } };
}

/** The sessions that started in the range, oldest first, with their pages unsealed. */
export async function* readSessions(
  database: Database,
  site: string,
  range: TimeRange = {},
): AsyncGenerator<Session> {
  const realNames = await readRealNames(database, site);
  const cursor = sessionsOf(database).find(startingIn(site, range)).sort({ start: 1 }).batchSize(2000);
  try {
    while (await cursor.hasNext()) {
      for (const document of cursor.readBufferedDocuments())
        yield unsealSession(toSession(document), realNames);
    }
  } finally {
    await cursor.close();
  }
}

export function countSessions(database: Database, site: string, range: TimeRange = {}): Promise<number> {
  return sessionsOf(database).countDocuments(startingIn(site, range));
}

/** The last view among the hundred newest sessions that started before a time. By default, those dated in the future are passed over. */
export async function latestViewTime(
  database: Database,
  site: string,
  before = Date.now() + DAY,
): Promise<number | undefined> {
  const newest = await sessionsOf(database)
    .find(startingIn(site, { to: before }))
    .sort({ start: -1 })
    .limit(100)
    .toArray();
  const ends = newest.map(toSession).map(({ views }) => views[views.length - 1].time);
  return ends.length > 0 ? Math.max(...ends) : undefined;
}

/** Erases the named sessions and says how many there were. */
export function eraseSessions(database: Database, site: string, ids: string[]): Promise<number> {
  return deleteSessions(database, site, { _id: { $in: ids.map((id) => documentId(site, id)) } });
}

/** Erases all of a site's sessions, packed days and intake counts, and says how many sessions there were. */
export async function eraseAllSessions(database: Database, site: string): Promise<number> {
  await eraseIntake(database, site);
  const { deletedCount } = await sessionsOf(database).deleteMany({ site });
  await erasePackedDays(database, site);
  return deletedCount;
}

/** Applies the site's retention. It counts from when a session was stored, so imported history stays. */
export async function pruneSessions(
  database: Database,
  { name, retentionDays }: Pick<Site, 'name' | 'retentionDays'>,
  now = Date.now(),
): Promise<number> {
  const cutoff = now - retentionDays * DAY;
  await eraseIntake(database, name, cutoff);
  const expired = { ...startingIn(name, { to: cutoff }), stored: { $lt: cutoff } };
  return deleteSessions(database, name, expired);
}
