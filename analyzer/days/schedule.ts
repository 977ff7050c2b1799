import type { Database } from '../../store/database.js';
import { findLedger, type Ledger } from '../../store/days/ledger.js';
import { listSchedules } from '../../store/sites/index.js';
import { DAY, HOUR, MINUTE } from '../../support/time.js';

/** The most that a beacon's write is taken to lag behind its stamp, with the difference between machines' clocks. */
export const LONGEST_DELAY = 2 * MINUTE;
/** An import changes days for as long as it runs, so packing waits for this much quiet. */
const QUIET = MINUTE / 2;

/** Whether a UTC day is worth packing: by then nearly all of its visits have ended. */
export const isFinished = (day: number, now: number): boolean => (day + 1) * DAY + HOUR <= now;

function isDue(ledger: Ledger | undefined, now: number): boolean {
  const { changedAt = 0, packedAt = 0 } = ledger ?? {};
  return now - changedAt > QUIET && (changedAt >= packedAt || now - packedAt > HOUR);
}

/** Each site is due every hour, and after an import, an erasure or retention. */
export async function sitesToPack(database: Database, now = Date.now()): Promise<string[]> {
  const due: string[] = [];
  for (const { name } of await listSchedules(database))
    if (isDue(await findLedger(database, name), now)) due.push(name);
  return due;
}
