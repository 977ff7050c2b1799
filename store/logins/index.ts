import { createHash, randomBytes, scrypt, timingSafeEqual } from 'node:crypto';
import { promisify } from 'node:util';
import { DAY, HOUR, MINUTE } from '../../support/time.js';
import type { Database } from '../database.js';

export const LOGIN_LIFETIME = 30 * DAY;
const ATTEMPT_WINDOW = 15 * MINUTE;
const LINK_LIFETIME = HOUR;

interface StoredSecret {
  _id: 'secret';
  format: 1;
  salt: string;
  hash: string;
}

/** A logged-in browser, or a link that logs one in. Its id is the digest of the key that the browser holds. */
interface StoredLoginSession {
  _id: string;
  kind: 'browser' | 'link';
  expiresAt: Date;
}

const secrets = (database: Database) => database.collection<StoredSecret>('login');
const loginSessions = (database: Database) => database.collection<StoredLoginSession>('loginPasses');
const attempts = (database: Database) =>
  database.collection<{ _id: string; count: number; expiresAt: Date }>('loginAttempts');

export const randomKey = (): string => randomBytes(24).toString('base64url');
export const digest = (key: string): string => createHash('sha256').update(key).digest('hex');

/** A chosen secret may be guessable, so it gets a slow hash where random keys get a quick one. */
const slowHash = (secret: string, salt: string) =>
  promisify<string, string, number, Buffer>(scrypt)(secret, salt, 32);

async function toStored(secret: string): Promise<Omit<StoredSecret, '_id'>> {
  const salt = randomKey();
  return { format: 1, salt, hash: (await slowHash(secret, salt)).toString('hex') };
}

/** Gives the new secret, or undefined if there already is one. Of processes that race, one gets it. */
export async function createFirstSecret(database: Database): Promise<string | undefined> {
  if (await secrets(database).findOne({ _id: 'secret' })) return undefined;
  const secret = randomKey();
  const { upsertedCount } = await secrets(database).updateOne(
    { _id: 'secret' },
    { $setOnInsert: await toStored(secret) },
    { upsert: true },
  );
  return upsertedCount > 0 ? secret : undefined;
}

/** Logs every browser out, and lifts any wait after wrong guesses. */
export async function replaceSecret(database: Database, secret = randomKey()): Promise<string> {
  await secrets(database).replaceOne({ _id: 'secret' }, await toStored(secret), { upsert: true });
  await Promise.all([loginSessions(database).deleteMany(), attempts(database).deleteMany()]);
  return secret;
}

export async function isSecret(database: Database, candidate: string): Promise<boolean> {
  const stored = await secrets(database).findOne({ _id: 'secret' });
  if (!stored) return false;
  return timingSafeEqual(await slowHash(candidate, stored.salt), Buffer.from(stored.hash, 'hex'));
}

/** Counts one more attempt from a network, and gives its count in the window and when the window ends. */
export async function countAttempt(
  database: Database,
  network: string,
): Promise<{ count: number; expiresAt: Date }> {
  await attempts(database).deleteOne({ _id: network, expiresAt: { $lte: new Date() } });
  const counted = await attempts(database).findOneAndUpdate(
    { _id: network },
    { $inc: { count: 1 }, $setOnInsert: { expiresAt: new Date(Date.now() + ATTEMPT_WINDOW) } },
    { upsert: true, returnDocument: 'after' },
  );
  return counted!;
}

export async function forgetAttempts(database: Database, network: string): Promise<void> {
  await attempts(database).deleteOne({ _id: network });
}

export async function startLoginSession(
  database: Database,
  kind: StoredLoginSession['kind'],
): Promise<string> {
  const key = randomKey();
  const expiresAt = new Date(Date.now() + (kind === 'link' ? LINK_LIFETIME : LOGIN_LIFETIME));
  await loginSessions(database).insertOne({ _id: digest(key), kind, expiresAt });
  return key;
}

// MongoDB sweeps expired documents only once a minute, so each look-up checks the time too.
const current = (key: string, kind: StoredLoginSession['kind']) => ({
  _id: digest(key),
  kind,
  expiresAt: { $gt: new Date() },
});

export async function isLoggedIn(database: Database, key: string): Promise<boolean> {
  return (await loginSessions(database).findOne(current(key, 'browser'))) !== null;
}

/** Ends a login session, and tells whether it was still good. */
export async function endLoginSession(
  database: Database,
  key: string,
  kind: StoredLoginSession['kind'],
): Promise<boolean> {
  return (await loginSessions(database).deleteOne(current(key, kind))).deletedCount > 0;
}
