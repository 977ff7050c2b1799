import { withoutSeal } from '../../contract/page/seal.js';
import type { Database } from '../database.js';
import { documentId, sessionsOf, toSession } from './document.js';

/** Whether a session other than these has the text in a view or an event. It reads them all if none has. */
export async function isInOtherSessions(
  database: Database,
  site: string,
  ids: string[],
  text: string,
): Promise<boolean> {
  const isAmong = (field: string) => ({
    $anyElementTrue: {
      $map: {
        input: { $objectToArray: { $ifNull: [field, {}] } },
        in: { $in: [{ $literal: text }, '$$this.v'] },
      },
    },
  });
  const has = { $or: [isAmong('$views'), isAmong('$events')] };
  const others = { site, _id: { $nin: ids.map((id) => documentId(site, id)) }, $expr: has };
  return (await sessionsOf(database).findOne(others, { projection: { _id: 1 } })) !== null;
}

/** The pages of a site's newest sessions. */
export async function newestPages(database: Database, site: string, sessions: number): Promise<string[]> {
  const newest = await sessionsOf(database).find({ site }).sort({ start: -1 }).limit(sessions).toArray();
  return [
    ...new Set(newest.flatMap((document) => toSession(document).views.map(({ page }) => withoutSeal(page)))),
  ];
}
