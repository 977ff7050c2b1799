// A packed day is a copy of one UTC day's sessions, as a blob. A site's ledger says which copies still hold.
import { randomUUID } from 'node:crypto';
import { pipeline } from 'node:stream/promises';
import { allBlobs, blobWriter, readBlob, removeBlobs } from '../blobs/index.js';
import type { Database } from '../database.js';
import { isDuplicateKey } from '../errors.js';

export const DAY_LEDGERS = 'dayLedgers';
/** The paths of all sites' packed days. */
export const PACKED_DAY = /^[^/]+\/days\//;

export interface DayEntry {
  /** Replaced when the day changes, which turns away any packer that had begun to read it. */
  ticket: string;
  /** Both are absent until it is packed. */
  blob?: string;
  sessions?: number;
  /** The blob of its whole sessions, once a run has read them. */
  sessionCopy?: string;
}

export interface Ledger {
  _id: string;
  /** Replaced by a change that leaves no trace in the sessions, such as an erasure. Whoever holds days must drop them. */
  generation: string;
  changedAt: number;
  /** Rises when a sealed page gets its real name. */
  realNames: number;
  /** The days have been marked for all beacons up to this time. Absent until they have been listed. */
  checkedAt?: number;
  /** When the last pass began that packed them all. */
  packedAt?: number;
  /** When their sessions were last counted against the documents. */
  countedAt?: number;
  /** Every day that may have a session, by days since 1970. */
  days: Record<number, DayEntry | undefined>;
}

const ledgers = (database: Database) => database.collection<Ledger>(DAY_LEDGERS);
const folderOf = (site: string) => `${site}/days/`;

export const daysIn = ({ days }: Ledger): number[] =>
  Object.keys(days)
    .map(Number)
    .sort((a, b) => a - b);

export async function findLedger(database: Database, site: string): Promise<Ledger | undefined> {
  return (await ledgers(database).findOne({ _id: site })) ?? undefined;
}

export async function beginLedger(database: Database, site: string): Promise<void> {
  try {
    const ledger = { _id: site, generation: randomUUID(), changedAt: 0, realNames: 0, days: {} };
    await ledgers(database).insertOne(ledger);
  } catch (error) {
    if (!isDuplicateKey(error)) throw error;
  }
}

async function mark(database: Database, site: string, days: Iterable<number>, also = {}): Promise<void> {
  const marked = new Set(days);
  if (marked.size === 0) return;
  const ticket = randomUUID();
  const entries = Object.fromEntries([...marked].map((day) => [`days.${day}`, { ticket }]));
  await ledgers(database).updateOne({ _id: site }, { $set: { ...entries, ...also } });
  const paths = await allBlobs(database, folderOf(site));
  const outdated = paths.filter((path) => marked.has(Number(path.split('/')[2])));
  if (outdated.length > 0) await removeBlobs(database, outdated);
}

/** Lists the days, and removes their packed copies. */
export const markDays = (database: Database, site: string, days: Iterable<number>): Promise<void> =>
  mark(database, site, days);

/** The same, and ends the generation. A site without a ledger has nothing to forget. */
export async function forgetDays(database: Database, site: string, days: Iterable<number>): Promise<void> {
  if (await ledgers(database).findOne({ _id: site }, { projection: { _id: 1 } }))
    await mark(database, site, days, { generation: randomUUID(), changedAt: Date.now() });
}

export async function noteInLedger(
  database: Database,
  site: string,
  times: Pick<Ledger, 'checkedAt' | 'packedAt' | 'countedAt'>,
): Promise<void> {
  await ledgers(database).updateOne({ _id: site }, { $max: times });
}

export async function noteRealNames(database: Database, site: string): Promise<void> {
  await ledgers(database).updateOne({ _id: site }, { $inc: { realNames: 1 } });
}

export async function readPackedDay(database: Database, { blob }: DayEntry): Promise<Uint8Array | undefined> {
  return blob === undefined ? undefined : readBlob(database, blob);
}

interface DayRead {
  day: number;
  /** The day's, from before its sessions were read. */
  ticket: string;
}

/** Stores nothing if the day has changed since it was read. */
async function writeBlobOfDay(
  database: Database,
  site: string,
  { day, ticket }: DayRead,
  field: 'blob' | 'sessionCopy',
  bytes: Uint8Array,
  also: Partial<DayEntry> = {},
): Promise<void> {
  const entry = `days.${day}`;
  const path = `${folderOf(site)}${day}/${randomUUID()}`;
  await pipeline([bytes], blobWriter(database, path));
  const fields = Object.entries({ ...also, [field]: path }).map(([name, value]) => [
    `${entry}.${name}`,
    value,
  ]);
  const before = await ledgers(database).findOneAndUpdate(
    { _id: site, [`${entry}.ticket`]: ticket },
    { $set: Object.fromEntries(fields) as Record<string, string | number> },
    { projection: { [entry]: 1 } },
  );
  const unused = before ? before.days[day]![field] : path;
  if (unused) await removeBlobs(database, [unused]);
}

/** A day with no session leaves the ledger. */
export async function writePackedDay(
  database: Database,
  site: string,
  { day, ticket, sessions }: DayRead & { sessions: number },
  bytes: Uint8Array,
): Promise<void> {
  if (sessions > 0) return writeBlobOfDay(database, site, { day, ticket }, 'blob', bytes, { sessions });
  await ledgers(database).updateOne(
    { _id: site, [`days.${day}.ticket`]: ticket },
    { $unset: { [`days.${day}`]: 1 } },
  );
}

export async function readSessionCopy(
  database: Database,
  { sessionCopy }: DayEntry,
): Promise<Uint8Array | undefined> {
  return sessionCopy === undefined ? undefined : readBlob(database, sessionCopy);
}

export const writeSessionCopy = (
  database: Database,
  site: string,
  read: DayRead,
  bytes: Uint8Array,
): Promise<void> => writeBlobOfDay(database, site, read, 'sessionCopy', bytes);

/** Removes what packers left when they were killed. */
export async function sweepPackedDays(database: Database, site: string): Promise<void> {
  const paths = await allBlobs(database, folderOf(site));
  const used = new Set(
    Object.values((await findLedger(database, site))?.days ?? {}).flatMap((day) => [
      day!.blob,
      day!.sessionCopy,
    ]),
  );
  const unused = paths.filter((path) => !used.has(path));
  if (unused.length > 0) await removeBlobs(database, unused);
}

export async function erasePackedDays(database: Database, site: string): Promise<void> {
  await ledgers(database).deleteOne({ _id: site });
  await sweepPackedDays(database, site);
}
