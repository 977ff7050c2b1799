import { SECOND } from '../../contract/time.js';
import type { Database } from '../database.js';

/** The same database, on which an operation fails after this long, so that a sender is never kept waiting. */
export function impatient(database: Database, timeoutMS = 4 * SECOND): Database {
  return database.client.db(database.databaseName, { timeoutMS });
}

export async function isReachable(database: Database): Promise<boolean> {
  try {
    await database.command({ ping: 1 }, { timeoutMS: 2 * SECOND });
    return true;
  } catch {
    return false;
  }
}
