import { type Db, MongoClient, MongoServerError, type WriteConcernSettings } from 'mongodb';
import { ConnectionString } from 'mongodb-connection-string-url';
import { setTimeout as sleep } from 'node:timers/promises';
import { UserError } from '../support/errors.js';
import { SECOND } from '../support/time.js';
import { claimDatabase } from './claim.js';
import { NoAnswer } from './errors.js';
import { migrate } from './migrations/index.js';
import { HEARTBEAT, watchForSilence, whileAnswering } from './silence.js';

/** An open database. Only `store/` looks inside it. */
export type Database = Db;

const CONNECT_LIMIT = 4 * SECOND;
const CLOSE_LIMIT = 2 * SECOND;

const addresses = new WeakMap<Database, string>();

// The driver's own messages can quote the address, and with it the password, so none is passed on.
function createClient(uri: string): MongoClient {
  try {
    return new MongoClient(uri, { appName: 'trailcast', heartbeatFrequencyMS: HEARTBEAT });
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
    if (error instanceof MongoServerError)
      throw new UserError(
        'MongoDB refused the login; check the user, password and authSource in MONGODB_URI.',
      );
    throw new NoAnswer(
      'MongoDB does not answer; check that it is running, and the host, port and TLS options in MONGODB_URI.',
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

async function prepare(client: MongoClient, uri: string): Promise<Database> {
  // The driver's own parser, since the driver's default cannot be told from a database that is named `test`.
  const isNamed = new ConnectionString(uri).pathname.length > 1;
  const database = client.db(isNamed ? undefined : 'trailcast', {
    writeConcern: await durableWrites(client),
  });
  addresses.set(database, uri);
  await claimDatabase(database);
  await migrate(database);
  return database;
}

/** Connects, and brings the stored format up to date. The database is `trailcast` unless the URI names one. */
export async function openDatabase(uri: string, { connectLimit = CONNECT_LIMIT } = {}): Promise<Database> {
  const client = createClient(uri);
  try {
    await connect(client, connectLimit);
    watchForSilence(client);
    return await whileAnswering({ client }, () => prepare(client, uri));
  } catch (error) {
    await closeDatabase({ client });
    throw error;
  }
}

/** What another process needs to open the same database. It may hold a password. */
export function addressOf(database: Database): string {
  return addresses.get(database)!;
}

/** The driver says goodbye to the server, and would wait for a frozen one to answer. */
export async function closeDatabase({ client }: Pick<Database, 'client'>): Promise<void> {
  await Promise.race([client.close(), sleep(CLOSE_LIMIT, undefined, { ref: false })]);
}
