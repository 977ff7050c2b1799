import { randomUUID } from 'node:crypto';
import { inject, onTestFinished } from 'vitest';
import { closeDatabase, openDatabase } from '../../store/database.js';

/** The address of an empty database on the tests' shared mongod. */
export function freshDatabaseUri() {
  const uri = new URL(inject('mongodbUri'));
  uri.pathname = `/t${randomUUID().replaceAll('-', '')}`;
  return uri.href;
}

/** An empty database that closes when the running test ends. */
export async function freshDatabase(uri = freshDatabaseUri()) {
  const database = await openDatabase(uri);
  onTestFinished(() => closeDatabase(database));
  return database;
}
