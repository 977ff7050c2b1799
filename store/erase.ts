import { setTimeout as sleep } from 'node:timers/promises';
import { MINUTE, SECOND } from '../support/time.js';
import type { Database } from './database.js';
import { eraseDeliveries } from './deliveries/index.js';
import { erasePageNames } from './page-names/index.js';
import { eraseRuns } from './runs/index.js';
import { eraseAllSessions, latestViewTime } from './sessions/index.js';
import { removeSite } from './sites/index.js';
import { eraseSnapshots } from './snapshots/index.js';
import { eraseTokens } from './tokens/index.js';

/** Collectors go on accepting a removed site for two seconds, and store their counts a second later. */
const COLLECTORS_NOTICE = 3.5 * SECOND;

/** Removes a site and all that is stored about it, and says how many sessions it had. */
export async function eraseSite(database: Database, site: string): Promise<number> {
  const eraseData = async () => {
    const [sessions] = await Promise.all([
      eraseAllSessions(database, site),
      ...[eraseRuns, eraseDeliveries, eraseSnapshots, eraseTokens, erasePageNames].map((erase) =>
        erase(database, site),
      ),
    ]);
    return sessions;
  };
  const isLive = ((await latestViewTime(database, site)) ?? 0) > Date.now() - MINUTE;
  // The site goes after the bulk of its data, so that an erasure that is cut short can be run again.
  const sessions = await eraseData();
  await removeSite(database, site);
  if (isLive) await sleep(COLLECTORS_NOTICE);
  return sessions + (await eraseData());
}
