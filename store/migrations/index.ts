import type { Db } from 'mongodb';
import { UserError } from '../../support/errors.js';
import { firstIndexes } from './001-first-indexes.js';
import { oneBlobStore } from './002-one-blob-store.js';
import { pageNames } from './003-page-names.js';
import { events } from './004-events.js';
import { packedDays } from './005-packed-days.js';

export type Migration = (database: Db) => Promise<unknown>;

/**
 * Step n takes a database to format n. Add steps at the end and never change one: a step imports no other
 * code, so that it does the same in every version. Each must be safe to repeat, because a process may die
 * midway and two may start at once.
 */
export const MIGRATIONS: readonly Migration[] = [firstIndexes, oneBlobStore, pageNames, events, packedDays];

export const FORMAT_COLLECTION = 'format';

const formats = (database: Db) =>
  database.collection<{ _id: 'trailcast'; version: number }>(FORMAT_COLLECTION);

/** Zero for a database that Trailcast has not used. */
export async function readFormat(database: Db): Promise<number> {
  return (await formats(database).findOne({ _id: 'trailcast' }))?.version ?? 0;
}

export async function raiseFormat(database: Db, version: number): Promise<void> {
  await formats(database).updateOne({ _id: 'trailcast' }, { $max: { version } }, { upsert: true });
}

export async function migrate(database: Db, migrations = MIGRATIONS): Promise<void> {
  const found = await readFormat(database);
  if (found > migrations.length) {
    throw new UserError(
      `The database has format ${found}, and this Trailcast reads up to ${migrations.length}; upgrade Trailcast.`,
    );
  }
  for (let version = found + 1; version <= migrations.length; version++) {
    await migrations[version - 1](database);
    await raiseFormat(database, version);
  }
}
