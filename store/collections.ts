import type { Db, Document, Filter } from 'mongodb';

/**
 * Every collection that any version of Trailcast has used, with fields that all its documents have had.
 * Another program may use the same name, and the fields tell its documents from ours.
 */
export const COLLECTIONS: ReadonlyMap<string, readonly string[]> = new Map(
  Object.entries({
    address: ['url'],
    'blobs.chunks': ['files_id'],
    'blobs.files': ['filename'],
    dayLedgers: ['generation', 'days'],
    deliveries: ['site', 'occasion'],
    format: ['version'],
    imports: ['format'],
    intake: ['site'],
    login: ['format', 'hash'],
    loginAttempts: ['expiresAt'],
    loginPasses: ['kind'],
    pageNames: ['site', 'sealed'],
    runChunks: ['attempt'],
    runs: ['site', 'outcome'],
    salts: ['salt', 'expiresAt'],
    sessions: ['format', 'site', 'views'],
    sites: ['settings', 'addedAt'],
    'snapshots.chunks': ['files_id'],
    'snapshots.files': ['filename'],
    tokens: ['id', 'name', 'createdAt'],
    visitors: ['session', 'expiresAt'],
    webhookSecrets: ['secret'],
  }),
);

/** Selects Trailcast's documents in one of its collections. */
export const ownDocuments = (name: string): Filter<Document> =>
  Object.fromEntries(COLLECTIONS.get(name)!.map((field) => [field, { $exists: true }]));

export const isOwnDocument = (name: string, document: Document): boolean =>
  COLLECTIONS.get(name)?.every((field) => field in document) ?? false;

/** Without the profiler's, which MongoDB may add to any database. */
export async function collectionNames(database: Db): Promise<string[]> {
  const listed = await database.listCollections({}, { nameOnly: true }).toArray();
  return listed.map(({ name }) => name).filter((name) => name !== 'system.profile');
}

/** The collections that are not Trailcast's, or hold a document that is not. */
export async function foreignCollections(database: Db): Promise<string[]> {
  const foreign: string[] = [];
  for (const name of await collectionNames(database)) {
    if (!COLLECTIONS.has(name) || (await database.collection(name).findOne({ $nor: [ownDocuments(name)] })))
      foreign.push(name);
  }
  return foreign.sort();
}
