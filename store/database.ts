import { type Db, MongoClient } from 'mongodb';

/** An open database. Only `store/` looks inside it. */
export type Database = Db;

export async function openDatabase(uri: string): Promise<Database> {
  const client = await new MongoClient(uri, { writeConcern: { w: 'majority', journal: true } }).connect();
  return client.db(client.options.dbName === 'test' ? 'trailcast' : undefined);
}

export function closeDatabase(database: Database): Promise<void> {
  return database.client.close();
}
