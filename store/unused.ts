import type { Database } from './database.js';

/** Whether nobody has yet added a site or a token, or started the service on it. */
export async function isUnused(database: Database): Promise<boolean> {
  const found = await Promise.all(
    ['sites', 'tokens', 'login'].map((name) => database.collection(name).findOne()),
  );
  return found.every((document) => document === null);
}
