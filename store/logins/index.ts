import { createHash, randomBytes, scrypt, timingSafeEqual } from 'node:crypto';
import { promisify } from 'node:util';
import { DAY, HOUR } from '../../support/time.js';
import type { Database } from '../database.js';
import { forgetTurns } from './turns.js';

/** Of a logged-in browser, a link that logs one in, and the note that a browser has logged in before. */
export const LIFETIMES = { browser: 30 * DAY, link: HOUR, known: 365 * DAY };

interface StoredSecret {
  _id: 'secret';
  format: 1;
  salt: string;
  hash: string;
  /** Only of a generated secret, which cannot be guessed however quick the check. */
  quickHash?: string;
}

/** Its id is the digest of the key that the browser holds. */
interface StoredLoginSession {
  _id: string;
  kind: keyof typeof LIFETIMES;
  expiresAt: Date;
}

const secrets = (database: Database) => database.collection<StoredSecret>('login');
const loginSessions = (database: Database) => database.collection<StoredLoginSession>('loginPasses');

export const randomKey = (): string => randomBytes(24).toString('base64url');
export const digest = (key: string): string => createHash('sha256').update(key).digest('hex');

/** A chosen secret may be guessable, so it gets a slow hash where random keys get a quick one. */
const slowHash = (secret: string, salt: string) =>
  promisify<string, string, number, Buffer>(scrypt)(secret, salt, 32);

async function toStored(
  secret: string,
  { isGenerated }: { isGenerated: boolean },
): Promise<Omit<StoredSecret, '_id'>> {
  const salt = randomKey();
  return {
    format: 1,
    salt,
    hash: (await slowHash(secret, salt)).toString('hex'),
    ...(isGenerated && { quickHash: digest(secret) }),
  };
}

export async function hasSecret(database: Database): Promise<boolean> {
  return (await secrets(database).findOne({ _id: 'secret' })) !== null;
}

/** Gives the new secret, or undefined if there already is one. Of processes that race, one gets it. */
export async function createFirstSecret(database: Database): Promise<string | undefined> {
  if (await hasSecret(database)) return undefined;
  const secret = randomKey();
  const { upsertedCount } = await secrets(database).updateOne(
    { _id: 'secret' },
    { $setOnInsert: await toStored(secret, { isGenerated: true }) },
    { upsert: true },
  );
  return upsertedCount > 0 ? secret : undefined;
}

/** Logs every browser out, and lifts any wait after wrong guesses. */
export async function replaceSecret(database: Database, chosen?: string): Promise<string> {
  const secret = chosen ?? randomKey();
  await secrets(database).replaceOne(
    { _id: 'secret' },
    await toStored(secret, { isGenerated: chosen === undefined }),
    { upsert: true },
  );
  await Promise.all([loginSessions(database).deleteMany(), forgetTurns(database)]);
  return secret;
}

export async function isSecret(database: Database, candidate: string): Promise<boolean> {
  const stored = await secrets(database).findOne({ _id: 'secret' });
  if (!stored) return false;
  if (stored.quickHash) return timingSafeEqual(Buffer.from(digest(candidate)), Buffer.from(stored.quickHash));
  return timingSafeEqual(await slowHash(candidate, stored.salt), Buffer.from(stored.hash, 'hex'));
}

export async function isSecretGenerated(database: Database): Promise<boolean> {
  return (await secrets(database).findOne({ _id: 'secret' }))?.quickHash !== undefined;
}

export async function startLoginSession(
  database: Database,
  kind: StoredLoginSession['kind'],
): Promise<string> {
  const key = randomKey();
  const expiresAt = new Date(Date.now() + LIFETIMES[kind]);
  await loginSessions(database).insertOne({ _id: digest(key), kind, expiresAt });
  return key;
}

// MongoDB sweeps expired documents only once a minute, so each look-up checks the time too.
const current = (key: string, kind: StoredLoginSession['kind']) => ({
  _id: digest(key),
  kind,
  expiresAt: { $gt: new Date() },
});

export async function isCurrent(
  database: Database,
  key: string,
  kind: StoredLoginSession['kind'],
): Promise<boolean> {
  return (await loginSessions(database).findOne(current(key, kind))) !== null;
}

/** Ends a login session, and tells whether it was still good. */
export async function endLoginSession(
  database: Database,
  key: string,
  kind: StoredLoginSession['kind'],
): Promise<boolean> {
  return (await loginSessions(database).deleteOne(current(key, kind))).deletedCount > 0;
}
