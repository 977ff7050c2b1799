import { type AnyBulkWriteOperation, MongoBulkWriteError } from 'mongodb';
import type { Session } from '../../contract/session.js';
import type { Database } from '../database.js';
import { DUPLICATE_KEY } from '../errors.js';
import { changingDays, daysHolding, deleteSessions, utcDayOf } from './days.js';
import { documentId, type SessionDocument, sessionsOf, toDocument, toSession } from './document.js';

export type Via = NonNullable<SessionDocument['via']>;

/** Milliseconds since 1970, both ends included. */
export interface Span {
  from: number;
  to: number;
}

export interface SessionChanges {
  added: [Session, Via][];
  replaced: [Session, Via][];
  removed: string[];
}

const PREFIXES_A_QUERY = 500;

export async function hasSessionsVia(
  database: Database,
  site: string,
  vias: Via[],
  { from, to }: Span,
): Promise<boolean> {
  const filter = { site, start: { $gte: from, $lte: to }, via: { $in: vias } };
  return (await sessionsOf(database).findOne(filter, { projection: { _id: 1 } })) !== null;
}

/** The sessions of a span that came another way, with their pages as they are stored. */
export async function* sessionsNotVia(
  database: Database,
  site: string,
  vias: Via[],
  { from, to }: Span,
): AsyncGenerator<Session> {
  for await (const document of sessionsOf(database).find({
    site,
    start: { $gte: from, $lte: to },
    via: { $nin: vias },
  }))
    yield toSession(document);
}

export async function findSessionsById(database: Database, site: string, ids: string[]): Promise<Session[]> {
  if (ids.length === 0) return [];
  const filter = { _id: { $in: ids.map((id) => documentId(site, id)) } };
  return (await sessionsOf(database).find(filter).toArray()).map(toSession);
}

/** The sessions whose ids are one of the prefixes, a dash, and anything. */
export async function findSessionsByPrefix(
  database: Database,
  site: string,
  prefixes: string[],
): Promise<Session[]> {
  const queries: Promise<SessionDocument[]>[] = [];
  for (let start = 0; start < prefixes.length; start += PREFIXES_A_QUERY) {
    // The dot is the character after the dash.
    const ranges = prefixes.slice(start, start + PREFIXES_A_QUERY).map((prefix) => ({
      _id: { $gt: documentId(site, `${prefix}-`), $lt: documentId(site, `${prefix}.`) },
    }));
    queries.push(sessionsOf(database).find({ $or: ranges }).toArray());
  }
  return (await Promise.all(queries)).flat().map(toSession);
}

/** Removal comes last, so that a kill in between loses no view; the next import tidies up. */
export async function changeSessions(
  database: Database,
  site: string,
  changes: SessionChanges,
): Promise<void> {
  const writes: AnyBulkWriteOperation<SessionDocument>[] = [
    ...changes.added.map(([session, via]) => ({ insertOne: { document: toDocument(site, session, via) } })),
    ...changes.replaced.map(([session, via]) => ({
      replaceOne: {
        filter: { _id: documentId(site, session.id) },
        replacement: toDocument(site, session, via),
        upsert: true,
      },
    })),
  ];
  const among = (ids: string[]) => ({ _id: { $in: ids.map((id) => documentId(site, id)) } });
  const replaced = changes.replaced.map(([{ id }]) => id);
  const days = [
    ...[...changes.added, ...changes.replaced].map(([{ views }]) => utcDayOf(views[0].time)),
    ...(replaced.length > 0 ? await daysHolding(database, among(replaced)) : []),
  ];
  try {
    if (writes.length > 0)
      await changingDays(database, site, days, () =>
        sessionsOf(database).bulkWrite(writes, { ordered: false }),
      );
  } catch (error) {
    // A second import of the same file, running beside this one, got there first.
    const errors = error instanceof MongoBulkWriteError ? [error.writeErrors].flat() : [];
    if (errors.length === 0 || errors.some(({ code }) => code !== DUPLICATE_KEY)) throw error;
  }
  if (changes.removed.length > 0) await deleteSessions(database, site, among(changes.removed));
}
