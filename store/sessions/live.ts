import { isSealed, unsealSession } from '../../contract/page/seal.js';
import type { Session } from '../../contract/session.js';
import type { Database } from '../database.js';
import { readRealNames } from '../page-names/index.js';
import { findSessionsById } from './imports.js';

/** One session as far as it has come, with its pages unsealed as a run would read them. */
export async function readSession(
  database: Database,
  site: string,
  id: string,
): Promise<Session | undefined> {
  const session = (await findSessionsById(database, site, [id])).at(0);
  // Few sessions have a sealed page, and the others need not wait for the site's names.
  if (!session?.views.some(({ page, from }) => isSealed(page) || isSealed(from ?? ''))) return session;
  return unsealSession(session, await readRealNames(database, site));
}
