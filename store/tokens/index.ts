import { UserError } from '../../support/errors.js';
import type { Database } from '../database.js';
import { digest, randomKey } from '../logins/index.js';
import { getSite } from '../sites/index.js';

const MAX_NAME_LENGTH = 100;

/** A read-only key to the API. The key itself is shown once and never stored. */
export interface Token {
  id: string;
  name: string;
  /** The one site that it reads. Absent where it reads all of them. */
  site?: string;
  createdAt: Date;
}

const tokens = (database: Database) => database.collection<Token & { _id: string }>('tokens');
const WITHOUT_DIGEST = { projection: { _id: 0 } };

export async function addToken(
  database: Database,
  { name, site }: Pick<Token, 'name' | 'site'>,
): Promise<Token & { key: string }> {
  if (!name.trim() || name.length > MAX_NAME_LENGTH || /\p{Cc}/u.test(name))
    throw new UserError(`Give the token a name of 1 to ${MAX_NAME_LENGTH} characters, on one line.`);
  if (site !== undefined) await getSite(database, site);
  const key = `tc_${randomKey()}`;
  const token = { id: digest(key).slice(0, 10), name: name.trim(), site, createdAt: new Date() };
  await tokens(database).insertOne({ _id: digest(key), ...token }, { ignoreUndefined: true });
  return { ...token, key };
}

export function listTokens(database: Database): Promise<Token[]> {
  return tokens(database).find({}, WITHOUT_DIGEST).sort({ createdAt: 1 }).toArray();
}

export async function findToken(database: Database, key: string): Promise<Token | undefined> {
  return (await tokens(database).findOne({ _id: digest(key) }, WITHOUT_DIGEST)) ?? undefined;
}

export async function revokeToken(database: Database, id: string): Promise<void> {
  const { deletedCount } = await tokens(database).deleteOne({ id });
  if (deletedCount === 0)
    throw new UserError(`There is no token with the id "${id}"; run "trailcast token list" to see them.`);
}

/** A later site of the same name must not be readable with the old one's tokens. */
export async function eraseTokens(database: Database, site: string): Promise<void> {
  await tokens(database).deleteMany({ site });
}
