import { SECOND } from '../support/time.js';
import type { Database } from './database.js';
import { holdLocalServer, type LocalOptions } from './local/server.js';

export interface Connection {
  database: Database;
  close(): Promise<void>;
}

/** Opens the MongoDB at an address, or else the data folder's own. */
export async function connect(uri: string | undefined, folder: LocalOptions): Promise<Connection> {
  // The driver loads while mongod starts.
  const [local, { openDatabase, closeDatabase }] = await Promise.all([
    uri ? undefined : holdLocalServer(folder),
    import('./database.js'),
  ]);
  // A local mongod that was joined just as it stopped is started again, so it gets time and a second try.
  const openLocal = (address: string) => openDatabase(address, { connectLimit: 30 * SECOND });
  try {
    const database = await (local
      ? openLocal(local.uri).catch(() => openLocal(local.uri))
      : openDatabase(uri!));
    return { database, close: () => closeDatabase(database).finally(() => local?.release()) };
  } catch (error) {
    await local?.release();
    throw error;
  }
}
