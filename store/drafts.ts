import { once } from 'node:events';
import { rmSync } from 'node:fs';
import { readdir, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { UserError } from '../support/errors.js';
import { SECOND } from '../support/time.js';
import { isAlive } from './processes.js';

const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
const DRAFT_NAME = /\.(\d+)\.trailcast-partial$/;
const WHOLLY = { recursive: true, force: true, maxRetries: 3 };
/** For interrupted work to stop writing. */
const GRACE = SECOND;

export class Interruption extends UserError {}

async function clearAbandoned(folder: string): Promise<void> {
  for (const name of await readdir(folder).catch(() => [])) {
    const pid = Number(DRAFT_NAME.exec(name)?.[1]);
    // Another user's draft may not be ours to remove.
    if (pid && !isAlive(pid)) await rm(join(folder, name), WHOLLY).catch(() => {});
  }
}

/**
 * Lends a path beside `target`, on which to make a file or folder and then rename it. Whatever stays there
 * is removed, however the work or the process ends; after `kill -9`, by the next draft in that folder.
 */
export async function withDraft<Result>(
  target: string,
  work: (draft: string, signal: AbortSignal) => Promise<Result>,
): Promise<Result> {
  const draft = `${target}.${process.pid}.trailcast-partial`;
  const remove = () => rmSync(draft, WHOLLY);
  await clearAbandoned(dirname(target));
  // In a container, every attempt may have the same process id.
  remove();

  const stopping = new AbortController();
  const { signal } = stopping;
  const stop = (name: NodeJS.Signals) => stopping.abort(name);
  const interruption = new Interruption('The command was interrupted; run it again.');
  const overdue = once(signal, 'abort').then(() => sleep(GRACE).then(() => Promise.reject(interruption)));
  process.on('exit', remove);
  for (const name of STOP_SIGNALS) process.on(name, stop);
  try {
    return await Promise.race([work(draft, signal), overdue]);
  } catch (error) {
    throw signal.aborted ? interruption : error;
  } finally {
    remove();
    process.off('exit', remove);
    for (const name of STOP_SIGNALS) process.off(name, stop);
    // The signal now does what it would have done.
    if (signal.aborted) process.kill(process.pid, signal.reason as NodeJS.Signals);
  }
}
