import { setTimeout as sleep } from 'node:timers/promises';
import type { Logger } from 'pino';
import { performRun } from '../analyzer/nightly/perform.js';
import { JobProcesses } from '../analyzer/nightly/processes.js';
import type { RunRecord } from '../contract/run.js';
import type { Database } from '../store/database.js';
import { eraseRuns } from '../store/runs/index.js';
import { claimNext, enqueueNight, recoverRuns } from '../store/runs/queue.js';
import { findSite, listSchedules } from '../store/sites/index.js';
import { messageOf } from '../support/errors.js';
import { SECOND } from '../support/time.js';
import { dueNight } from './schedule.js';

export interface WorkerOptions {
  database: Database;
  logger: Logger;
  /** Threads for each analysis. */
  workers?: number;
  /** Called for every run that this worker sees to its end, failed ones included. */
  onRunEnd?: (run: RunRecord) => void;
}

export interface Worker {
  /** A run in progress goes back to the queue. */
  stop(): Promise<void>;
}

/** Queues each site's night as it falls due, and takes runs from the queue one at a time. Any number may run. */
export function startWorker({ database, logger, workers, onRunEnd }: WorkerOptions): Worker {
  const stopping = new AbortController();
  const { signal } = stopping;
  const processes = new JobProcesses(true);
  const queuedNights = new Map<string, string>();

  function announce(run: RunRecord, stack?: string): void {
    const seconds = (run.finishedAt!.getTime() - run.startedAt.getTime()) / SECOND;
    const facts = { site: run.site, run: run.id, outcome: run.outcome, seconds, error: run.error, stack };
    logger[run.outcome === 'failed' ? 'error' : 'info'](facts, 'run ended');
    onRunEnd?.(run);
  }

  async function schedule(): Promise<void> {
    for (const site of await listSchedules(database)) {
      const night = dueNight(site, new Date());
      if (!night || queuedNights.get(site.name) === night) continue;
      await enqueueNight(database, site.name, night);
      queuedNights.set(site.name, night);
    }
    for (const run of await recoverRuns(database)) announce(run);
  }

  async function emptyQueue(): Promise<void> {
    while (!signal.aborted) {
      const claim = await claimNext(database);
      if (!claim) return;
      const site = await findSite(database, claim.site);
      if (!site) {
        await eraseRuns(database, claim.site);
        continue;
      }
      const facts = { site: site.name, run: claim.runId };
      logger.info(facts, 'run started');
      const { run, failure } = await performRun(database, claim, site, { workers, signal, processes });
      if (run) announce(run, failure?.stack);
      else logger.warn({ ...facts, error: failure?.message }, 'run broken off');
    }
  }

  async function repeat(step: () => Promise<void>, pause: number): Promise<void> {
    while (!signal.aborted) {
      await step().catch((error: unknown) =>
        logger.warn({ error: messageOf(error) }, 'job queue unavailable'),
      );
      await sleep(pause, undefined, { signal }).catch(() => {});
    }
  }

  const loops = Promise.all([
    repeat(schedule, 5 * SECOND),
    repeat(() => emptyQueue().finally(() => processes.close()), SECOND),
  ]);
  return {
    async stop() {
      stopping.abort();
      await loops;
    },
  };
}
