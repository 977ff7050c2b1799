import { createRequire } from 'node:module';
import { availableParallelism } from 'node:os';
import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Piscina } from 'piscina';
import { checkWholeNumber } from './core/run/settings.js';
import { type Progress, type RunTask, TaskRunner } from './core/run/task-runner.js';
import { runTask } from './core/run/tasks.js';

export interface PoolOptions {
  /** Threads to work on, of which this is one. The default is one for each core, up to 8. */
  workers?: number;
  onProgress?: (progress: Progress) => void;
}

/** Tasks work in typed arrays, so a quarter of V8's usual room for new objects does. */
const YOUNG_HEAP_MEGABYTES = 12;
/** A worker has its next task at hand, since this thread cannot deal one out while it works itself. */
const TASKS_A_WORKER = 2;

/** Each task goes to the first thread that is free for it, which may be this one. */
function sharingWith(pool: Piscina | undefined, workers: number): RunTask {
  const waiting: ((run: RunTask) => Promise<unknown>)[] = [];
  let dealt = 0;
  let isWorking = false;
  const deal = (): void => {
    // A worker's second task must not be one that this thread could have started at once.
    while (waiting.length > (dealt < workers ? 0 : 1) && dealt < TASKS_A_WORKER * workers) {
      dealt++;
      void waiting.shift()!((name, input) => pool!.run({ name, input })).then(() => {
        dealt--;
        deal();
      });
    }
  };
  const work = async (): Promise<void> => {
    isWorking = true;
    for (await nextTurn(); waiting.length > 0; await nextTurn()) {
      deal();
      await waiting.shift()?.(async (name, input) => runTask(name, input));
    }
    isWorking = false;
  };
  return (name, input) =>
    new Promise((resolve, reject) => {
      waiting.push((run) => run(name, input).then(resolve, reject));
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
  try {
    return await work(new TaskRunner(sharingWith(pool, workers), workers + 1, onProgress));
  } finally {
    await pool?.destroy();
  }
}
