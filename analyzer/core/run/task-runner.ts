import { indices } from '../../../support/arrays.js';
import type { TaskInput, TaskName, TaskOutput } from './tasks.js';

export interface Progress {
  stage: string;
  done: number;
  total: number;
}

/** Runs a task somewhere: on another thread, or on this one. */
export type RunTask = <Name extends TaskName>(
  name: Name,
  input: TaskInput<Name>,
) => Promise<TaskOutput<Name>>;

/** Hands out the heavy work. Tasks are seeded by what they work on, so their number changes no result. */
export class TaskRunner {
  constructor(
    readonly run: RunTask,
    private readonly size: number,
    private readonly onProgress: (progress: Progress) => void = () => {},
  ) {}

  /** Awaits the work, and reports each piece as it ends. */
  stage<Work extends readonly Promise<unknown>[] | []>(
    stage: string,
    work: Work,
  ): Promise<{ -readonly [Index in keyof Work]: Awaited<Work[Index]> }> {
    let done = 0;
    this.onProgress({ stage, done, total: work.length });
    const report = (): void => this.onProgress({ stage, done: ++done, total: work.length });
    for (const piece of work) void piece.then(report, () => {});
    return Promise.all(work);
  }

  /** Deals the items out in at least `parts` hands, and gives one result for each item, in order. */
  async shareOut<Item, Result>(
    stage: string,
    items: readonly Item[],
    parts: number,
    work: (part: Item[]) => Promise<Result[]>,
  ): Promise<Result[]> {
    const hands = Math.min(items.length, Math.max(parts, this.size));
    const results = await this.stage(
      stage,
      indices(hands).map((hand) => work(items.filter((_, index) => index % hands === hand))),
    );
    return items.map((_, index) => results[index % hands][Math.floor(index / hands)]);
  }
}
