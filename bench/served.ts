import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { withDatabase } from '../cli/database.js';
import type { Database } from '../store/database.js';

/** Runs a Node server for as long as the work takes. It must print `listening on URL`. */
export async function withServer<Result>(
  args: string[],
  work: (url: string) => Promise<Result>,
): Promise<Result> {
  const child = spawn(process.execPath, args, { env: { ...process.env, MONGODB_URI: '' } });
  const closed = once(child, 'close');
  try {
    let printed = '';
    const url = await new Promise<string>((resolve, reject) => {
      for (const stream of [child.stdout, child.stderr]) {
        stream.on('data', (text) => {
          const found = /listening on (\S+)\n/.exec((printed += text));
          if (found) resolve(found[1]);
        });
      }
      void closed.then(() => reject(new Error(`The server ended early: ${printed}`)));
    });
    return await work(url);
  } finally {
    child.kill();
    await closed;
  }
}

/** The built `serve` on a mongod of its own. */
export async function withServe<Result>(
  work: (url: string, database: Database) => Promise<Result>,
): Promise<Result> {
  const dataDir = await mkdtemp(join(tmpdir(), 'trailcast-bench-'));
  const cli = createRequire(import.meta.url).resolve('#dist/cli/main.js');
  try {
    return await withServer([cli, 'serve', '--port', '0', '--no-jobs', '--data-dir', dataDir], (url) =>
      withDatabase({ dataDir }, (database) => work(url, database)),
    );
  } finally {
    await rm(dataDir, { recursive: true, force: true, maxRetries: 5 });
  }
}
