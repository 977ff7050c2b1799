import type { Db } from 'mongodb';
import { UserError } from '../support/errors.js';
import { collectionNames, foreignCollections, ownDocuments } from './collections.js';
import { FORMAT_COLLECTION, MIGRATIONS, raiseFormat, readFormat } from './migrations/index.js';

/** Version 0.1.0 marked a database only after its first migration, which stores no document. */
async function isLeftByFirstMigration(database: Db, name: string): Promise<boolean> {
  if (await database.collection(name).findOne()) return false;
  if (name !== 'sessions') return true;
  const made = { name, 'options.validator.$jsonSchema.properties.views': { $exists: true } };
  return database.listCollections(made).hasNext();
}

async function signsOfAnotherOwner(database: Db, format: number): Promise<string[]> {
  // Version 0.1.0 marked whatever it was pointed at, so the mark proves nothing without a site.
  if (format > 0 && (await database.collection('sites').findOne(ownDocuments('sites')))) return [];
  const names = await collectionNames(database);
  const signs = await foreignCollections(database);
  // The collection outlasts the mark in it, which a restore takes out for a moment.
  if (signs.length > 0 || names.includes(FORMAT_COLLECTION)) return signs;
  for (const name of names) if (!(await isLeftByFirstMigration(database, name))) signs.push(name);
  // A process beside this one may have claimed and filled the database meanwhile.
  return (await readFormat(database)) > format ? [] : signs;
}

export function foreignDatabase({ databaseName }: Db, collections: string[]): UserError {
  const named = collections.slice(0, 3).join(', ') + (collections.length > 3 ? ', …' : '');
  return new UserError(
    `The database "${databaseName}" holds another program's data (${named}), so nothing was changed; name an empty database in MONGODB_URI, as in mongodb://host/NAME.`,
  );
}

/** Comes before any migration: refuses a database that is another program's, and marks an empty one. */
export async function claimDatabase(database: Db): Promise<void> {
  const format = await readFormat(database);
  if (format >= MIGRATIONS.length) return;
  const signs = await signsOfAnotherOwner(database, format);
  if (signs.length > 0) throw foreignDatabase(database, signs);
  await raiseFormat(database, 0);
}
