import { UserError } from '../support/errors.js';
import { SECOND } from '../support/time.js';
import type { Database } from './database.js';
import { fullDisk } from './local/disk.js';
import { holdLocalServer, type LocalOptions, localServerPid } from './local/server.js';

const LOCAL_CONNECT_LIMIT = 8 * SECOND;

export interface Connection {
  database: Database;
  /** Does work that is to end if MongoDB goes away, and puts MongoDB's failures in plain words. */
  attend<Result>(work: () => Promise<Result>): Promise<Result>;
  close(): Promise<void>;
}

/** Opens the MongoDB at an address, or else the data folder's own. */
export async function connect(uri: string | undefined, folder: LocalOptions): Promise<Connection> {
  // The driver loads while mongod starts.
  const [local, { openDatabase, closeDatabase }, { inPlainWords, isOutage, NoAnswer }, { whileAnswering }] =
    await Promise.all([
      uri ? undefined : holdLocalServer(folder),
      import('./database.js'),
      import('./errors.js'),
      import('./silence.js'),
    ]);
  let isSilent = false;

  async function explain(error: unknown): Promise<unknown> {
    isSilent = error instanceof NoAnswer;
    if (!local || !isOutage(error)) return inPlainWords(error);
    const full = await fullDisk(folder.dataDir);
    if (full || !isSilent) return full ?? inPlainWords(error);
    const pid = await localServerPid(folder.dataDir);
    return new UserError(
      `The local MongoDB does not answer; if it stays so, end it${pid ? ` with "kill -9 ${pid}"` : ''}, which loses nothing that was stored, and run the command again.`,
    );
  }

  async function open(): Promise<Database> {
    if (!local) return openDatabase(uri!);
    const attempt = () => openDatabase(local.uri, { connectLimit: LOCAL_CONNECT_LIMIT });
    // A local mongod that was joined just as it stopped is started again, so it gets a second try.
    return attempt().catch(() => local.listening().then(attempt));
  }

  // A frozen mongod does not stop, however long it is waited for.
  const release = () => local?.release({ wait: !isSilent });
  try {
    const database = await open();
    return {
      database,
      attend: (work) =>
        whileAnswering(database, work).catch(async (error) => Promise.reject(await explain(error))),
      close: () => closeDatabase(database).finally(release),
    };
  } catch (error) {
    const explained = await explain(error);
    await release();
    throw explained;
  }
}
