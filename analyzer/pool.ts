import { createRequire } from 'node:module';
import { availableParallelism } from 'node:os';
import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Piscina } from 'piscina';
import { checkWholeNumber } from './core/run/settings.js';
import { type Progress, type RunTask, TaskRunner } from './core/run/task-runner.js';
import { runTask } from './core/run/tasks.js';
import { type Assignment, takes } from './worker.js';

export interface PoolOptions {
  /** Threads to work on, of which this is one. The default is one for each core, up to 8. */
  workers?: number;
  onProgress?: (progress: Progress) => void;
}

/** Tasks work in typed arrays, so a quarter of V8's usual room for new objects does. */
const YOUNG_HEAP_MEGABYTES = 12;
/** A worker has its next tasks at hand, since this thread cannot deal them out while it works itself. */
const TASKS_A_WORKER = 4;

interface Job extends Assignment {
  isDealt: boolean;
  resolve: (result: unknown) => void;
  reject: (error: unknown) => void;
}

/**
 * Workers take the oldest tasks. This thread takes the newest, which its next step most likely waits for, even one
 * that a worker holds and has not begun.
 */
function sharingWith(pool: Piscina | undefined, workers: number): RunTask {
  const open: Job[] = [];
  let dealt = 0;
  let isWorking = false;
  const deal = (): void => {
    for (const job of open) {
      if (job.isDealt || dealt >= TASKS_A_WORKER * workers) continue;
      job.isDealt = true;
      dealt++;
      const { name, input, claim } = job;
      pool!.run({ name, input, claim } satisfies Assignment).then((done?: { result: unknown }) => {
        if (done) job.resolve(done.result);
        dealt--;
        deal();
      }, job.reject);
    }
  };
  const work = async (): Promise<void> => {
    isWorking = true;
    for (await nextTurn(); open.length > 0; await nextTurn()) {
      const job = open.pop()!;
      try {
        if (takes(job)) job.resolve(runTask(job.name, job.input));
      } catch (error) {
        job.reject(error);
      }
    }
    isWorking = false;
  };
  return (name, input) =>
    new Promise((resolve, reject) => {
      const claim = new Int32Array(new SharedArrayBuffer(4));
      open.push({ name, input, claim, isDealt: false, resolve: resolve as Job['resolve'], reject });
      deal();
      if (!isWorking) void work();
    });
}

/** Lends worker threads for as long as the work lasts. */
export async function withTaskRunner<Result>(
  { workers: threads = Math.min(8, availableParallelism()), onProgress }: PoolOptions,
  work: (runner: TaskRunner) => Promise<Result>,
): Promise<Result> {
  const workers = Math.max(0, checkWholeNumber('workers', threads, 0, 256) - 1);
  const pool =
    workers === 0
      ? undefined
      : new (await import('piscina')).Piscina({
          filename: createRequire(import.meta.url).resolve('#dist/analyzer/worker.js'),
          minThreads: workers,
          maxThreads: workers,
          concurrentTasksPerWorker: TASKS_A_WORKER,
          resourceLimits: { maxYoungGenerationSizeMb: YOUNG_HEAP_MEGABYTES },
          // The caller's own flags, such as --input-type or --eval, would stop a worker from starting.
          execArgv: [],
        });
  // A task that fails is refused by itself. This is left for a worker's late word on one that this thread took.
  pool?.on('error', () => {});
  try {
    return await work(new TaskRunner(sharingWith(pool, workers), workers + 1, onProgress));
  } finally {
    await pool?.destroy();
  }
}
