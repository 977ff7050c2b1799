import { MongoClient } from 'mongodb';
import { SECOND } from '../support/time.js';
import { addressOf, type Database } from './database.js';

const PATIENCE = 4 * SECOND;

/**
 * Opens the same database again for the collector: with connections that nothing else can occupy, and
 * on which an operation soon fails, so that a sender is never kept waiting.
 */
export async function openFailFast(database: Database): Promise<Database> {
  const client = new MongoClient(addressOf(database), {
    appName: 'trailcast-collector',
    writeConcern: database.writeConcern,
    connectTimeoutMS: PATIENCE,
    serverSelectionTimeoutMS: PATIENCE,
    socketTimeoutMS: PATIENCE,
    waitQueueTimeoutMS: PATIENCE,
  });
  return (await client.connect()).db(database.databaseName);
}

/**
 * Bounds the wait whatever the driver does: it retries by itself, and where a connection drops just as
 * it writes, it waits for ever.
 */
export function inTime<Result>(work: Promise<Result>): Promise<Result> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new Error('MongoDB did not answer in time.')), PATIENCE + SECOND);
    void work.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}

export async function isReachable(database: Database): Promise<boolean> {
  try {
    await inTime(database.command({ ping: 1 }));
    return true;
  } catch {
    return false;
  }
}
