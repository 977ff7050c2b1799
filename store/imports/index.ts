import { randomBytes } from 'node:crypto';
import type { Database } from '../database.js';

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
