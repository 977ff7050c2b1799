import type { Database } from '../database.js';
import { sessionsOf } from './document.js';

/** If more than `most` sessions start in the range, the time from which only about that many do. */
export async function startOfNewest(
  database: Database,
  site: string,
  { from, to = Infinity }: { from: number; to?: number },
  most: number,
): Promise<number | undefined> {
  // This is known without a search, and settles it for all but the largest databases.
  if ((await sessionsOf(database).estimatedDocumentCount()) <= most) return undefined;
  const [oldestKept, firstLeftOut] = await sessionsOf(database)
    .find({ site, start: { $gte: from, $lt: to } }, { projection: { _id: 0, start: 1 } })
    .sort({ start: -1 })
    .skip(most - 1)
    .limit(2)
    .toArray();
  return firstLeftOut && oldestKept.start;
}

/** When the site's newest sessions started, oldest first. */
export async function newestStarts(
  database: Database,
  site: string,
  before: number,
  count: number,
): Promise<number[]> {
  const newest = await sessionsOf(database)
    .find({ site, start: { $lt: before } }, { projection: { _id: 0, start: 1 } })
    .sort({ start: -1 })
    .limit(count)
    .toArray();
  return newest.map(({ start }) => start).reverse();
}

export async function earliestStart(database: Database, site: string): Promise<number | undefined> {
  const options = { sort: { start: 1 }, projection: { _id: 0, start: 1 } } as const;
  return (await sessionsOf(database).findOne({ site }, options))?.start;
}
