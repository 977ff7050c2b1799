import { type Command, Option } from 'commander';
import { homedir } from 'node:os';
import { join } from 'node:path';
import type { Connection } from '../store/connect.js';
import type { Database } from '../store/database.js';
import type { BinaryOptions } from '../store/local/binary.js';

export interface DatabaseOptions {
  mongodbUri?: string;
  dataDir?: string;
}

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

/** For a command that ends, as it also does if MongoDB goes away. */
export async function withDatabase<Result>(
  options: DatabaseOptions,
  work: (database: Database) => Promise<Result>,
): Promise<Result> {
  const connection = await connectDatabase(options);
  try {
    return await connection.attend(() => work(connection.database));
  } finally {
    await connection.close();
  }
}
