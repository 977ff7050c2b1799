import type { Db } from 'mongodb';

export async function pageNames(database: Db): Promise<void> {
  await database.collection('pageNames').createIndexes([
    { key: { site: 1, sealed: 1 }, unique: true },
    { key: { site: 1, realName: 1 }, partialFilterExpression: { realName: { $exists: true } } },
    { key: { expiresAt: 1 }, expireAfterSeconds: 0 },
  ]);
}
