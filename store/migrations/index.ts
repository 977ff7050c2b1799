import { UserError } from '../../support/errors.js';
import type { Database } from '../database.js';
import { prepareDeliveries } from '../deliveries/index.js';
import { prepareAccess } from '../logins/index.js';
import { prepareRuns } from '../runs/records.js';
import { prepareSessions } from '../sessions/index.js';
import { prepareSnapshots } from '../snapshots/index.js';

export type Migration = (database: Database) => Promise<unknown>;

/**
 * Step n takes a database from format n to format n + 1. Add steps at the end and never change one.
 * Each must be safe to repeat, because a process may die midway and two may start at once.
 */
export const MIGRATIONS: readonly Migration[] = [
  (database) =>
    Promise.all(
      [prepareSessions, prepareRuns, prepareAccess, prepareDeliveries, prepareSnapshots].map((prepare) =>
        prepare(database),
      ),
    ),
];

export const FORMAT_COLLECTION = 'format';

const formats = (database: Database) =>
  database.collection<{ _id: 'trailcast'; version: number }>(FORMAT_COLLECTION);

/** Zero for a database that Trailcast has not used. */
export async function readFormat(database: Database): Promise<number> {
  return (await formats(database).findOne({ _id: 'trailcast' }))?.version ?? 0;
}

export async function migrate(database: Database, migrations = MIGRATIONS): Promise<void> {
  const found = await readFormat(database);
  if (found > migrations.length) {
    throw new UserError(
      `The database has format ${found}, and this Trailcast reads up to ${migrations.length}; upgrade Trailcast.`,
    );
  }
  for (let version = found + 1; version <= migrations.length; version++) {
    await migrations[version - 1](database);
    await formats(database).updateOne({ _id: 'trailcast' }, { $max: { version } }, { upsert: true });
  }
}
