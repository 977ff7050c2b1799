import type { RunProgress, RunRecord } from '../../contract/run.js';
import type { Site } from '../../contract/site/index.js';
import { addressOf, type Database } from '../../store/database.js';
import { findRun, pruneRuns } from '../../store/runs/index.js';
import { type Claim, failRun, LEASE, renew, retryRun } from '../../store/runs/queue.js';
import { HOUR } from '../../support/time.js';
import type { JobOptions } from './job.js';
import type { Failure, JobMessage, JobRequest } from './messages.js';
import { JobProcesses } from './processes.js';

/** A job that hangs would otherwise hold up every other site for good. */
const HOURS_ALLOWED = 12;

export interface PerformOptions extends JobOptions {
  /** Breaks the run off. */
  signal?: AbortSignal;
  /** For a caller with several runs to make. Without it, the run has a process to itself. */
  processes?: JobProcesses;
}

export interface Ending {
  /** Absent if the run went back to the queue, is now another worker's, or was erased. */
  run?: RunRecord;
  failure?: Failure;
}

async function runProcess(
  database: Database,
  claim: Claim,
  site: Site,
  { signal, processes, onProgress, ...options }: PerformOptions,
): Promise<Failure | undefined> {
  const child = await (processes ?? new JobProcesses()).take();
  let failure: Failure | undefined;
  let progress: RunProgress | undefined;
  let isReady = false;
  const ending = new Promise<[code?: number | null, ender?: string | null]>((resolve) => {
    child.on('close', (...cause) => resolve(cause));
    child.on('message', (message: JobMessage) => {
      if ('failure' in message) failure = message.failure;
      else if ('progress' in message) {
        progress = message.progress;
        onProgress?.(progress);
      } else {
        isReady = true;
        resolve([0]);
      }
    });
  });
  const kill = () => child.kill('SIGKILL');
  // A renewal that fails is simply made again; the claim is checked once more on publishing.
  const heartbeat = setInterval(() => {
    renew(database, claim, progress).then(
      (held) => held || kill(),
      () => {},
    );
  }, LEASE / 10);
  const deadline = setTimeout(() => {
    const message = `The run took more than ${HOURS_ALLOWED} hours; shorten the site's window.`;
    failure = { message, passing: false };
    kill();
  }, HOURS_ALLOWED * HOUR);
  signal?.addEventListener('abort', kill);
  try {
    if (signal?.aborted) kill();
    // If the process is dead already, its ending tells why.
    child.send({ address: addressOf(database), claim, site, options } satisfies JobRequest, () => {});
    const [code, ender] = await ending;
    if (code === 0 || failure) return failure;
    const message =
      signal?.aborted || ender === 'SIGINT' || ender === 'SIGTERM'
        ? 'The run was stopped before it was done.'
        : `The analysis ended abruptly (${ender ?? `exit code ${code}`}); if memory ran out, shorten the site's window.`;
    return { message, passing: true };
  } finally {
    child.removeAllListeners('message').removeAllListeners('close');
    if (isReady && processes) processes.keep(child);
    else kill();
    clearInterval(heartbeat);
    clearTimeout(deadline);
    signal?.removeEventListener('abort', kill);
  }
}

/** Carries a claimed run to its end in a process of its own, keeping the claim alive meanwhile. */
export async function performRun(
  database: Database,
  claim: Claim,
  site: Site,
  options: PerformOptions,
): Promise<Ending> {
  const failure = await runProcess(database, claim, site, options);
  if (failure) await (failure.passing ? retryRun : failRun)(database, claim, failure.message);
  const run = await findRun(database, site.name, claim.runId);
  await pruneRuns(database, site.name);
  return { run: run?.finishedAt && run, failure };
}
