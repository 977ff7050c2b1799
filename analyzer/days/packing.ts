import { countryOf } from '../../contract/country.js';
import type { Database } from '../../store/database.js';
import {
  beginLedger,
  type DayEntry,
  daysIn,
  findLedger,
  forgetDays,
  type Ledger,
  markDays,
  noteInLedger,
  sweepPackedDays,
  writePackedDay,
} from '../../store/days/ledger.js';
import {
  type BeaconChanges,
  changedByBeacons,
  countSessionsOfDay,
  type DatedSession,
  daysWithSessions,
  sessionsOfDay,
  utcDayOf,
} from '../../store/sessions/days.js';
import { UserError } from '../../support/errors.js';
import { DAY } from '../../support/time.js';
import { DayPacker, packDay, type PackedDay } from '../core/query/packed-day.js';
import { isFinished, LONGEST_DELAY } from './schedule.js';

export type ListedLedger = Ledger & { checkedAt: number };

/** The site's ledger, which is begun if it has none. */
export async function openLedger(database: Database, site: string): Promise<ListedLedger> {
  for (let tries = 0; tries < 10; tries++) {
    const ledger = await findLedger(database, site);
    if (ledger?.checkedAt !== undefined) return ledger as ListedLedger;
    if (!ledger) await beginLedger(database, site);
    else {
      const checkedAt = Date.now();
      await markDays(database, site, await daysWithSessions(database, site));
      await noteInLedger(database, site, { checkedAt });
    }
  }
  throw new UserError("The site's visits are being erased; ask again soon.");
}

export function addSessions(packer: DayPacker, sessions: DatedSession[]): DayPacker {
  for (const { session, start } of sessions) packer.add(session, start, countryOf(session));
  return packer;
}

/** Reads a day from the documents, and stores it if it is finished. */
export async function packFromDocuments(
  database: Database,
  site: string,
  day: number,
  { ticket }: DayEntry,
): Promise<PackedDay> {
  const mayStore = isFinished(day, Date.now());
  const packer = new DayPacker();
  let sessions = 0;
  for await (const batch of sessionsOfDay(database, site, day)) {
    addSessions(packer, batch);
    sessions += batch.length;
  }
  const packed = packer.finish();
  if (mayStore) await writePackedDay(database, site, { day, ticket, sessions }, packDay(packed));
  return packed;
}

/** Marks the days that beacons have changed, and says whether there were any. A day still open has no copy to outdate. */
export async function markChanges(
  database: Database,
  ledger: Ledger,
  { days }: BeaconChanges,
): Promise<boolean> {
  const today = utcDayOf(Date.now());
  const marked = [...days].filter((day) => day < today || !ledger.days[day]);
  await markDays(database, ledger._id, marked);
  return marked.length > 0;
}

/** The site's ledger, once it has been told of all that beacons have changed. */
export async function checkedLedger(database: Database, site: string): Promise<ListedLedger> {
  const now = Date.now();
  const ledger = await openLedger(database, site);
  const changes = await changedByBeacons(database, site, { since: ledger.checkedAt - LONGEST_DELAY }, 0);
  await markChanges(database, ledger, changes);
  await noteInLedger(database, site, { checkedAt: now });
  return openLedger(database, site);
}

/** The last guard, against a writer that was killed at the wrong moment and against changes made by hand. */
async function recount(database: Database, ledger: Ledger, now: number): Promise<void> {
  const site = ledger._id;
  const wrong = (await daysWithSessions(database, site)).filter((day) => !ledger.days[day]);
  for (const day of daysIn(ledger)) {
    const { sessions } = ledger.days[day]!;
    if (sessions !== undefined && sessions !== (await countSessionsOfDay(database, site, day)))
      wrong.push(day);
  }
  await sweepPackedDays(database, site);
  await noteInLedger(database, site, { countedAt: now });
  await forgetDays(database, site, wrong);
}

/** Brings a site's packed days up to date, newest first, so that no question has to. */
export async function packDays(database: Database, site: string): Promise<void> {
  const now = Date.now();
  let ledger = await checkedLedger(database, site);
  if (now - (ledger.countedAt ?? 0) > DAY) await recount(database, ledger, now);
  ledger = await openLedger(database, site);
  for (const day of daysIn(ledger).reverse()) {
    if (ledger.days[day]!.blob || !isFinished(day, now)) continue;
    // A question may have had it packed meanwhile.
    const entry = (await findLedger(database, site))?.days[day];
    if (entry && !entry.blob) await packFromDocuments(database, site, day, entry);
  }
  await noteInLedger(database, site, { packedAt: now });
}
