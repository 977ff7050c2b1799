import { COLLECTIONS } from './collections.js';
import type { Database } from './database.js';

/** Whether it holds nothing but the format's version, which opening it writes. */
export async function isUnused(database: Database): Promise<boolean> {
  for (const name of COLLECTIONS.keys())
    if (name !== 'format' && (await database.collection(name).findOne({}, { projection: { _id: 1 } })))
      return false;
  return true;
}
