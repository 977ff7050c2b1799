import { createRequire } from 'node:module';
import { availableParallelism } from 'node:os';
import { Piscina } from 'piscina';
import { checkWholeNumber } from './core/run/settings.js';
import { type Progress, type RunTask, TaskRunner } from './core/run/task-runner.js';

export interface PoolOptions {
  /** Worker threads. The default is one for each core, up to 8. With 0, all work is done on this thread. */
  workers?: number;
  onProgress?: (progress: Progress) => void;
}

/** Lends worker threads for as long as the work lasts. */
export async function withTaskRunner<Result>(
  { workers = Math.min(8, availableParallelism()), onProgress }: PoolOptions,
  work: (runner: TaskRunner) => Promise<Result>,
): Promise<Result> {
  if (checkWholeNumber('workers', workers, 0, 256) === 0) {
    const { runTask } = await import('./core/run/tasks.js');
    return work(new TaskRunner(async (name, input) => runTask(name, input), 1, onProgress));
  }
  const pool = new Piscina({
    filename: createRequire(import.meta.url).resolve('#dist/analyzer/worker.js'),
    minThreads: workers,
    maxThreads: workers,
    // The caller's own flags, such as --input-type or --eval, would stop a worker from starting.
    execArgv: [],
  });
  try {
    const run: RunTask = (name, input) => pool.run({ name, input });
    return await work(new TaskRunner(run, workers, onProgress));
  } finally {
    await pool.destroy();
  }
}
