import { FieldError } from '../../support/errors.js';
import type { Database } from '../database.js';
import { digest, randomKey } from '../logins/index.js';
import { getSite } from '../sites/index.js';

const MAX_NAME_LENGTH = 100;

/** A program sends a `token` to the API, and a guest opens a `link`. Neither passes for the other. */
export type TokenKind = 'token' | 'link';

/** A read-only key. The key itself is never stored. */
export interface Token {
  id: string;
  name: string;
  /** The one site that it reads. Absent where it reads all of them, which a link never does. */
  site?: string;
  createdAt: Date;
}

const tokens = (database: Database) => database.collection<Token & { _id: string; isLink?: true }>('tokens');
const ofKind = (kind: TokenKind) => ({ isLink: { $exists: kind === 'link' } });
const AS_TOKEN = { projection: { _id: 0, isLink: 0 } };

export const tokenKey = (kind: TokenKind, secret = randomKey()): string =>
  `${kind === 'link' ? 'tcl' : 'tc'}_${secret}`;

export async function addToken(
  database: Database,
  { name, site }: Pick<Token, 'name' | 'site'>,
  kind: TokenKind = 'token',
  key = tokenKey(kind),
): Promise<Token & { key: string }> {
  if (!name.trim() || name.length > MAX_NAME_LENGTH || /\p{Cc}/u.test(name))
    throw new FieldError({
      name: `Give the ${kind} a name of 1 to ${MAX_NAME_LENGTH} characters, on one line.`,
    });
  if (site !== undefined || kind === 'link') await getSite(database, site ?? '');
  const token = { id: digest(key).slice(0, 10), name: name.trim(), site, createdAt: new Date() };
  await tokens(database).insertOne(
    { _id: digest(key), ...token, isLink: kind === 'link' || undefined },
    { ignoreUndefined: true },
  );
  return { ...token, key };
}

/** Oldest first. */
export function listTokens(database: Database, kind: TokenKind = 'token', site?: string): Promise<Token[]> {
  return tokens(database)
    .find({ ...ofKind(kind), ...(site !== undefined && { site }) }, AS_TOKEN)
    .sort({ createdAt: 1 })
    .toArray();
}

export async function findToken(
  database: Database,
  key: string,
  kind: TokenKind = 'token',
): Promise<Token | undefined> {
  return (await tokens(database).findOne({ _id: digest(key), ...ofKind(kind) }, AS_TOKEN)) ?? undefined;
}

/** Tells whether there was one. */
export async function revokeToken(
  database: Database,
  id: string,
  kind: TokenKind = 'token',
): Promise<boolean> {
  return (await tokens(database).deleteOne({ id, ...ofKind(kind) })).deletedCount > 0;
}

/** A later site of the same name must not be readable with the old one's tokens and links. */
export async function eraseTokens(database: Database, site: string): Promise<void> {
  await tokens(database).deleteMany({ site });
}
