import { randomBytes } from 'node:crypto';
import { DAY } from '../../support/time.js';
import type { Database } from '../database.js';
import { sessionsOf } from '../sessions/document.js';

/** The key of the hashes that stand for imported visitors and for sealed pages. It is made on first use. */
export async function pseudonymSecret(database: Database): Promise<string> {
  const record = await database
    .collection<{ _id: string; format: 1; secret: string }>('imports')
    .findOneAndUpdate(
      { _id: 'pseudonyms' },
      { $setOnInsert: { format: 1, secret: randomBytes(16).toString('hex') } },
      { upsert: true, returnDocument: 'after' },
    );
  return record!.secret;
}

/** When the newest session that did not come from the tracker started. */
export async function newestImportedStart(
  database: Database,
  site: string,
  before: number,
): Promise<number | undefined> {
  const imported = { site, start: { $lt: before }, via: { $exists: true } };
  const options = { sort: { start: -1 }, projection: { _id: 0, start: 1 } } as const;
  return (await sessionsOf(database).findOne(imported, options))?.start;
}

/** Whether the last day of a site's traffic, which ends at `end`, came from files alone and none of it from the tracker. */
export async function endsWithImport(database: Database, site: string, end: number): Promise<boolean> {
  const tracked = { site, start: { $gte: end - DAY, $lte: end }, via: { $exists: false } };
  return (await sessionsOf(database).findOne(tracked, { projection: { _id: 1 } })) === null;
}
