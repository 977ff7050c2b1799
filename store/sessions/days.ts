// Sessions by UTC day, and how a change to them reaches the packed days. What beacons change is found afterwards,
// through `openUntil`. Every other writer goes through `changingDays`.
import type { Filter, FindOptions } from 'mongodb';
import type { Session } from '../../contract/session.js';
import { DAY, type TimeRange } from '../../support/time.js';
import type { Database } from '../database.js';
import { forgetDays } from '../days/ledger.js';
import { type SessionDocument, sessionsOf, toSession } from './document.js';

type Dating = Pick<SessionDocument, 'start' | 'stored' | 'via'>;

/** A session with its pages as they are stored, and the time that decides its day. */
export interface DatedSession {
  start: number;
  session: Session;
}

export interface BeaconChanges {
  /** The days that these sessions are in, or may have left. */
  days: Set<number>;
  /** Absent where there are more than were asked for. */
  sessions?: DatedSession[];
}

export const utcDayOf = (time: number): number => Math.floor(time / DAY);

const dated = (document: SessionDocument): DatedSession => ({
  start: document.start,
  session: toSession(document),
});

/** A late view can move a tracked session's start back, from any time up to its last write. */
function addDaysOf({ start, stored, via }: Dating, days: Set<number>): void {
  for (let day = utcDayOf(start); day <= utcDayOf(via ? start : Math.max(start, stored)); day++)
    days.add(day);
}

/** The days whose packed copies may hold the sessions that match. */
export async function daysHolding(
  database: Database,
  filter: Filter<SessionDocument>,
  options?: FindOptions,
): Promise<Set<number>> {
  const days = new Set<number>();
  const cursor = sessionsOf(database).find(filter, {
    ...options,
    projection: { _id: 0, start: 1, stored: 1, via: 1 },
  });
  while (await cursor.hasNext()) for (const dating of cursor.readBufferedDocuments()) addDaysOf(dating, days);
  return days;
}

/** The days are forgotten before the change, in case it is cut short, and after it, in case one was packed meanwhile. */
export async function changingDays<Result>(
  database: Database,
  site: string,
  days: readonly number[],
  change: () => Promise<Result>,
): Promise<Result> {
  if (days.length === 0) return change();
  await forgetDays(database, site, days);
  try {
    return await change();
  } finally {
    await forgetDays(database, site, days);
  }
}

/** Deletes the sessions that match, from the packed days too, and says how many there were. */
export async function deleteSessions(
  database: Database,
  site: string,
  filter: Filter<SessionDocument>,
): Promise<number> {
  const days = [...(await daysHolding(database, filter))];
  if (days.length === 0) return 0;
  return (await changingDays(database, site, days, () => sessionsOf(database).deleteMany(filter)))
    .deletedCount;
}

/** What beacons have written since a time, to the sessions that start before another. */
export async function changedByBeacons(
  database: Database,
  site: string,
  { since, startingBefore = Infinity }: { since: number; startingBefore?: number },
  mostSessions: number,
): Promise<BeaconChanges> {
  const filter = {
    site,
    openUntil: { $gte: since },
    start: { $lt: startingBefore },
    stored: { $gte: since },
  };
  // The planner might try the index of starts, through all of the site's history.
  const hint = { site: 1, openUntil: 1, start: 1 };
  if (mostSessions > 0) {
    const documents = await sessionsOf(database).find(filter, { hint }).limit(mostSessions).toArray();
    if (documents.length < mostSessions) {
      const days = new Set<number>();
      for (const document of documents) addDaysOf(document, days);
      return { days, sessions: documents.map(dated) };
    }
  }
  return { days: await daysHolding(database, filter, { hint }) };
}

const startingOn = (site: string, day: number) => ({
  site,
  start: { $gte: day * DAY, $lt: (day + 1) * DAY },
});

/** Oldest first, a batch at a time. */
export async function* sessionsOfDay(
  database: Database,
  site: string,
  day: number,
): AsyncGenerator<DatedSession[]> {
  const cursor = sessionsOf(database).find(startingOn(site, day)).sort({ start: 1 }).batchSize(2000);
  try {
    while (await cursor.hasNext()) yield cursor.readBufferedDocuments().map(dated);
  } finally {
    await cursor.close();
  }
}

export const countSessionsOfDay = (database: Database, site: string, day: number): Promise<number> =>
  sessionsOf(database).countDocuments(startingOn(site, day));

/** It hops through the index, so its cost goes by days and not by sessions. */
export async function daysWithSessions(
  database: Database,
  site: string,
  range: TimeRange = {},
): Promise<number[]> {
  const days: number[] = [];
  for (let { from = -Infinity } = range; ; from = (days.at(-1)! + 1) * DAY) {
    const next = await sessionsOf(database).findOne(
      { site, start: { $gte: from, $lt: range.to ?? Infinity } },
      { sort: { start: 1 }, projection: { _id: 0, start: 1 } },
    );
    if (!next) return days;
    days.push(utcDayOf(next.start));
  }
}
