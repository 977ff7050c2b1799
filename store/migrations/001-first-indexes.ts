import type { Db, IndexDescription } from 'mongodb';

const EXPIRY = { key: { expiresAt: 1 }, expireAfterSeconds: 0 };

const INDEXES: Record<string, IndexDescription[]> = {
  sessions: [{ key: { site: 1, start: 1 } }],
  intake: [{ key: { site: 1, to: 1 } }],
  visitors: [EXPIRY],
  salts: [EXPIRY],
  loginPasses: [EXPIRY],
  loginAttempts: [EXPIRY],
  runs: [
    { key: { site: 1, startedAt: -1 } },
    { key: { outcome: 1, startedAt: 1 } },
    { key: { key: 1 }, unique: true, sparse: true },
    { key: { site: 1 }, name: 'oneAtATime', unique: true, partialFilterExpression: { outcome: 'running' } },
  ],
  runChunks: [{ key: { site: 1, attempt: 1, part: 1, offset: 1 } }],
  deliveries: [
    { key: { id: 1 } },
    { key: { site: 1, occasion: 1, to: 1 }, unique: true },
    // A change of time zone, or from daily to weekly, makes a run's occasion another.
    {
      key: { 'notice.runId': 1, to: 1 },
      unique: true,
      partialFilterExpression: { 'notice.runId': { $exists: true } },
    },
    { key: { state: 1, dueAt: 1 } },
    { key: { createdAt: 1 }, expireAfterSeconds: 90 * 24 * 60 * 60 },
  ],
  'snapshots.files': [{ key: { filename: 1, uploadDate: 1 } }],
  'snapshots.chunks': [{ key: { files_id: 1, n: 1 }, unique: true }],
};

export async function firstIndexes(database: Db): Promise<void> {
  if (!(await database.listCollections({ name: 'sessions' }).hasNext())) {
    // MongoDB holds this limit, because no one collector sees all of a session.
    const validator = { $jsonSchema: { properties: { views: { maxProperties: 1000 } } } };
    await database.createCollection('sessions', { validator });
  }
  await Promise.all(
    Object.entries(INDEXES).map(([name, indexes]) => database.collection(name).createIndexes(indexes)),
  );
}
