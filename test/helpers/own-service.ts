import { connectDatabase } from '#dist/cli/database.js';
import { startService } from '#dist/server/index.js';
import { pino } from 'pino';
import { onTestFinished } from 'vitest';
import { replaceSecret } from '../../store/logins/index.js';
import { freshDatabase, freshDatabaseUri } from './database.js';

/** The service without its jobs, in the test's own process, which is quicker to start than `serve`. */
export async function startOwnService({ uri = freshDatabaseUri(), secret = '' } = {}) {
  const database = await freshDatabase(uri);
  const loginSecret = secret || (await replaceSecret(database));
  const logs = [];
  const service = await startService(
    { host: '127.0.0.1', port: 0, jobs: false },
    pino({ level: 'debug' }, { write: (line) => logs.push(line) }),
    () => connectDatabase({ mongodbUri: uri }),
  );
  onTestFinished(() => service.stop());
  return { url: service.url, uri, env: { MONGODB_URI: uri }, secret: loginSecret, database, logs };
}
