import type { Database } from '../database.js';

const addresses = (database: Database) => database.collection<{ _id: 'service'; url: string }>('address');

/** Notes where the collector answers, so that other commands can print a script tag that works. */
export async function saveServiceUrl(database: Database, url: string): Promise<void> {
  await addresses(database).updateOne({ _id: 'service' }, { $set: { url } }, { upsert: true });
}

export async function readServiceUrl(database: Database): Promise<string | undefined> {
  return (await addresses(database).findOne({ _id: 'service' }))?.url;
}
