import type { Db } from 'mongodb';

/**
 * Finds the sessions that beacons have changed since their day was packed. Stored sessions lack the field, and
 * need none until a beacon reaches them. The new format number keeps out earlier versions, which would not set it.
 */
export async function packedDays(database: Db): Promise<void> {
  await database
    .collection('sessions')
    .createIndex(
      { site: 1, openUntil: 1, start: 1 },
      { partialFilterExpression: { openUntil: { $exists: true } } },
    );
}
