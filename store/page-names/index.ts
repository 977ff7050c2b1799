import type { Sighting } from '../../contract/intake.js';
import { WITNESSES_OF_A_PUBLIC_PAGE } from '../../contract/page/redact.js';

import { DAY } from '../../support/time.js';
import type { Database } from '../database.js';
import { noteRealNames } from '../days/ledger.js';
import { pseudonymSecret } from '../imports/index.js';

/** Witnesses count for this long, so that one person's changing networks do not add up over the years. */
const WITNESSES_KEPT = 30 * DAY;
const SIGHTINGS_A_QUERY = 2000;

/** A sealed page: who has seen it or, once it is known to be public, its real name. */
interface PageName {
  site: string;
  sealed: string;
  witnesses?: string[];
  expiresAt?: Date;
  realName?: string;
}

const pageNames = (database: Database) => database.collection<PageName>('pageNames');

/** The key of a site's seals. */
export async function sealKey(database: Database, site: string): Promise<string> {
  return `${await pseudonymSecret(database)} ${site}`;
}

export async function saveRealNames(
  database: Database,
  site: string,
  names: Iterable<[sealed: string, realName: string]>,
): Promise<void> {
  const writes = [...names].map(([sealed, realName]) => ({
    updateOne: {
      filter: { site, sealed },
      update: { $set: { realName }, $unset: { witnesses: 1, expiresAt: 1 } } as const,
      upsert: true,
    },
  }));
  if (writes.length === 0) return;
  const { modifiedCount, upsertedCount } = await pageNames(database).bulkWrite(writes, { ordered: false });
  if (modifiedCount + upsertedCount > 0) await noteRealNames(database, site);
}

/** Adds the witnesses. A real name is sent to MongoDB only once its page has enough of them. */
export async function addSightings(
  database: Database,
  site: string,
  sightings: readonly Sighting[],
): Promise<void> {
  for (let start = 0; start < sightings.length; start += SIGHTINGS_A_QUERY)
    await addSome(database, site, sightings.slice(start, start + SIGHTINGS_A_QUERY));
}

async function addSome(database: Database, site: string, sightings: readonly Sighting[]): Promise<void> {
  const among = { site, sealed: { $in: sightings.map(({ sealed }) => sealed) } };
  const named = new Set(
    await pageNames(database).distinct('sealed', { ...among, realName: { $exists: true } }),
  );
  const open = sightings.filter(({ sealed }) => !named.has(sealed));
  if (open.length === 0) return;
  const expiresAt = new Date(Date.now() + WITNESSES_KEPT);
  await pageNames(database).bulkWrite(
    open.map(({ sealed, witnesses }) => ({
      updateOne: {
        filter: { site, sealed },
        update: { $addToSet: { witnesses: { $each: [...witnesses] } }, $setOnInsert: { expiresAt } },
        upsert: true,
      },
    })),
    { ordered: false },
  );
  const enough = { [`witnesses.${WITNESSES_OF_A_PUBLIC_PAGE - 1}`]: { $exists: true } };
  const ready = new Set(await pageNames(database).distinct('sealed', { ...among, ...enough }));
  await saveRealNames(
    database,
    site,
    open.filter(({ sealed }) => ready.has(sealed)).map(({ sealed, realName }) => [sealed, realName]),
  );
}

/** By sealed name. */
export async function readRealNames(database: Database, site: string): Promise<Map<string, string>> {
  const named = await pageNames(database)
    .find({ site, realName: { $exists: true } })
    .toArray();
  return new Map(named.map(({ sealed, realName }) => [sealed, realName!]));
}

export async function erasePageNames(database: Database, site: string): Promise<void> {
  await pageNames(database).deleteMany({ site });
}
