import { type Command, Option } from 'commander';
import { stat } from 'node:fs/promises';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import type { Connection } from '../store/connect.js';
import type { Database } from '../store/database.js';
import type { BinaryOptions } from '../store/local/binary.js';
import { isUnused } from '../store/unused.js';
import { UserError } from '../support/errors.js';

export interface DatabaseOptions {
  mongodbUri?: string;
  dataDir?: string;
  /** Refuses a database that holds nothing, which is most often the wrong one. Commands have it set. */
  mustBeInUse?: boolean;
}

class NoData extends UserError {}

export function defaultDataDir(): string {
  return join(process.env.XDG_DATA_HOME || join(homedir(), '.local', 'share'), 'trailcast');
}

export function binaryOptions(): BinaryOptions {
  return {
    mongod: process.env.TRAILCAST_MONGOD,
    cacheDir: join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'trailcast'),
    onNotice: console.error,
  };
}

export function addDatabaseOptions(command: Command): Command {
  return command
    .setOptionValue('mustBeInUse', true)
    .addOption(
      new Option('--mongodb-uri <uri>', 'a MongoDB to use instead of the local one').env('MONGODB_URI'),
    )
    .addOption(
      new Option('--data-dir <folder>', 'where the local MongoDB keeps its data')
        .env('TRAILCAST_DATA_DIR')
        .default(defaultDataDir()),
    );
}

/** Opens the MongoDB that the options name, or else the data folder's own. */
export async function connectDatabase({ mongodbUri, dataDir }: DatabaseOptions): Promise<Connection> {
  const { connect } = await import('../store/connect.js');
  return connect(mongodbUri, { ...binaryOptions(), dataDir: dataDir || defaultDataDir() });
}

export const placeOf = ({ mongodbUri, dataDir }: DatabaseOptions): string =>
  mongodbUri ? 'the database that MONGODB_URI names' : resolve(dataDir || defaultDataDir());

/** Another user's folder cannot be looked into, and gets a sentence of its own later. */
const isMissing = (path: string): Promise<boolean> =>
  stat(path).then(
    () => false,
    ({ code }: NodeJS.ErrnoException) => code === 'ENOENT',
  );

/** For a command that ends, as it also does if MongoDB goes away. */
export async function withDatabase<Result>(
  options: DatabaseOptions,
  work: (database: Database) => Promise<Result>,
): Promise<Result> {
  const { mustBeInUse, mongodbUri } = options;
  const noData = new NoData(
    `Trailcast has no data in ${placeOf(options)}; give the --data-dir or MONGODB_URI that the server runs with, or add a site first.`,
  );
  if (mustBeInUse && !mongodbUri && (await isMissing(join(placeOf(options), 'mongodb')))) throw noData;
  const connection = await connectDatabase(options);
  try {
    return await connection.attend(async () => {
      if (mustBeInUse && (await isUnused(connection.database))) throw noData;
      return work(connection.database);
    });
  } finally {
    await connection.close();
  }
}

/** For a command that may be the first to store anything. It says so if it is. */
export function withAnyDatabase<Result>(
  options: DatabaseOptions,
  work: (database: Database) => Promise<Result>,
): Promise<Result> {
  return withDatabase({ ...options, mustBeInUse: false }, async (database) => {
    const isNew = await isUnused(database);
    const result = await work(database);
    if (isNew) console.error(`This is the first data in ${placeOf(options)}.`);
    return result;
  });
}

/** Where there is no data, it says so and gives undefined. */
export function readIfAny<Result>(
  options: DatabaseOptions,
  read: (database: Database) => Promise<Result>,
): Promise<Result | undefined> {
  return withDatabase(options, read).catch((error: unknown) => {
    if (!(error instanceof NoData)) throw error;
    console.error(error.message);
    return undefined;
  });
}
