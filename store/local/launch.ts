import { spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { closeSync, fstatSync, ftruncateSync, openSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { UserError } from '../../support/errors.js';
import { fullDisk } from './disk.js';
import { watchHolders } from './holders.js';

const LOG_BYTES = 8 * 2 ** 20;

// Runs mongod until standard input ends. The high --slowms keeps visitors' data out of the log.
const KEEPER = `
exec 3<&0
"$SERVER" --dbpath "$DATA" --bind_ip "$SOCKET" --nounixsocket --quiet --slowms 86400000 \\
  --setParameter diagnosticDataCollectionEnabled=false 3<&- &
server=$!
{ read -r _ <&3; kill $server; } &
watcher=$!
wait $server
kill $watcher 2>/dev/null
`;

export const dataIn = (folder: string): string => join(folder, 'data');

/** Opens mongod's log for appending, and starts it afresh if it has grown large. */
export function openLog(folder: string): number {
  const log = openSync(join(folder, 'mongod.log'), 'a', 0o600);
  if (fstatSync(log).size > LOG_BYTES) ftruncateSync(log);
  return log;
}

/**
 * Starts a mongod that outlives this process for as long as the folder has holders. It settles when
 * that mongod has ended: quietly if another one had the data, and otherwise with the reason.
 */
export async function launch(binary: string, folder: string, socketFolder: string): Promise<void> {
  const [holders, log] = [watchHolders(folder), openLog(folder)];
  const logStart = fstatSync(log).size;
  const keeper = spawn('/bin/sh', ['-c', KEEPER, 'trailcast-keeper'], {
    cwd: '/',
    detached: true,
    stdio: [holders, log, log],
    env: {
      ...process.env,
      SERVER: binary,
      DATA: dataIn(folder),
      // mongod replaces its socket before it locks the data, so a loser must not share the winner's.
      SOCKET: join(socketFolder, `${randomBytes(3).toString('hex')}.sock`),
      // With rseq left to it, MongoDB 8's allocator crashes on Linux 6.19 to 7.0.13 (SERVER-121912).
      GLIBC_TUNABLES: 'glibc.pthread.rseq=1',
    },
  });
  keeper.unref();
  closeSync(holders);
  closeSync(log);
  await once(keeper, 'exit');

  const logPath = join(folder, 'mongod.log');
  const said = (await readFile(logPath)).subarray(logStart).toString();
  if (said.includes('DBPathInUse')) return;
  const full = await fullDisk(folder);
  if (full) throw full;
  const reason = /"s":"[EF]".*?"msg":"([^"]*)"(?:.*?"(?:error|message)":"([^"]*)")?/.exec(said);
  const detail = reason ? ` (${reason[2] ?? reason[1]})` : '';
  throw new UserError(`The local MongoDB did not start${detail}; its log is ${logPath}.`);
}
