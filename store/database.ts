import { type Db, MongoClient, MongoServerError, type WriteConcernSettings } from 'mongodb';
import { UserError } from '../support/errors.js';
import { SECOND } from '../support/time.js';
import { migrate } from './migrations/index.js';

/** An open database. Only `store/` looks inside it. */
export type Database = Db;

const CONNECT_LIMIT = 4 * SECOND;
const UNAUTHORIZED = 13;

const addresses = new WeakMap<Database, string>();

// The driver's own messages can quote the address, and with it the password, so none is passed on.
function createClient(uri: string): MongoClient {
  try {
    return new MongoClient(uri, { appName: 'trailcast' });
  } catch {
    throw new UserError(
      'MONGODB_URI is not valid; write it as mongodb://user:password@host:27017/trailcast, with any symbols in the password percent-encoded.',
    );
  }
}

async function connect(client: MongoClient, limit: number): Promise<void> {
  // Later operations keep the driver's longer patience, which outlasts an election.
  const timer = setTimeout(() => void client.close(), limit);
  try {
    await client.connect();
  } catch (error) {
    throw new UserError(
      error instanceof MongoServerError
        ? 'MongoDB refused the login; check the user, password and authSource in MONGODB_URI.'
        : 'MongoDB does not answer; check that it is running, and the host, port and TLS options in MONGODB_URI.',
    );
  } finally {
    clearTimeout(timer);
  }
}

/**
 * With `majority`, mongod leaves the wait for the journal to replication. A lone server has none, so it
 * would answer before the write is journaled.
 */
async function durableWrites(client: MongoClient): Promise<WriteConcernSettings> {
  const hello = await client.db('admin').command({ hello: 1 });
  const isReplicated = 'setName' in hello || hello.msg === 'isdbgrid';
  return { w: isReplicated ? 'majority' : 1, journal: true };
}

/** Connects, and brings the stored format up to date. The database is `trailcast` unless the URI names one. */
export async function openDatabase(uri: string, { connectLimit = CONNECT_LIMIT } = {}): Promise<Database> {
  const client = createClient(uri);
  try {
    await connect(client, connectLimit);
    const database = client.db(/^[^/]*\/\/[^/]*\/[^?]/.test(uri) ? undefined : 'trailcast', {
      writeConcern: await durableWrites(client),
    });
    addresses.set(database, uri);
    await migrate(database);
    return database;
  } catch (error) {
    await client.close();
    if (!(error instanceof MongoServerError && error.code === UNAUTHORIZED)) throw error;
    throw new UserError('MongoDB denied access; give MONGODB_URI a user with the readWrite role.');
  }
}

/** What another process needs to open the same database. It may hold a password. */
export function addressOf(database: Database): string {
  return addresses.get(database)!;
}

export function closeDatabase(database: Database): Promise<void> {
  return database.client.close();
}
