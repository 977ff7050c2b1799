import { randomBytes } from 'node:crypto';
import { SESSION_IDLE } from '../../contract/session.js';
import { DAY } from '../../support/time.js';
import type { Database } from '../database.js';

/** Ties a visitor who has no cookie to a session, until the visitor has been idle for too long. */
interface VisitorDocument {
  /** A salted hash of the site, the address and the user agent. */
  _id: string;
  session: string;
  expiresAt: Date;
}

const visitors = (database: Database) => database.collection<VisitorDocument>('visitors');
const salts = (database: Database) =>
  database.collection<{ _id: number; salt: string; expiresAt: Date }>('salts');

/** A UTC day's salt, shared by all collectors. It outlives its day only for the visits that cross midnight. */
export async function saltOfDay(database: Database, day: number): Promise<string> {
  const expiresAt = new Date((day + 1) * DAY + SESSION_IDLE);
  const record = await salts(database).findOneAndUpdate(
    { _id: day },
    { $setOnInsert: { salt: randomBytes(32).toString('base64url'), expiresAt } },
    { upsert: true, returnDocument: 'after' },
  );
  return record!.salt;
}

export async function findVisitorSession(
  database: Database,
  key: string,
  now: number,
): Promise<string | undefined> {
  return (await visitors(database).findOne({ _id: key, expiresAt: { $gt: new Date(now) } }))?.session;
}

/** Gives the visitor's current session and prolongs it. Where there is none, `fresh` becomes it. */
export async function joinVisitorSession(
  database: Database,
  key: string,
  fresh: string,
  now: number,
): Promise<string> {
  const session = { $cond: [{ $gt: ['$expiresAt', new Date(now)] }, '$session', { $literal: fresh }] };
  const record = await visitors(database).findOneAndUpdate(
    { _id: key },
    [{ $set: { session, expiresAt: new Date(now + SESSION_IDLE) } }],
    { upsert: true, returnDocument: 'after' },
  );
  return record!.session;
}
