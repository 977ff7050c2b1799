import { type ChildProcess, fork } from 'node:child_process';
import { once } from 'node:events';
import { createRequire } from 'node:module';
import { constants, getPriority, setPriority } from 'node:os';

/** Enough to put the collector first, and not so much that a busy one starves the job. */
const NICENESS = 5;

/**
 * Lends each job a process. A small site's night takes less time than starting one and compiling its code, so
 * jobs that follow one another share it.
 */
export class JobProcesses {
  private spare?: ChildProcess;

  /** In the `background`, they yield the processor to the collector. */
  constructor(private readonly background = false) {}

  async take(): Promise<ChildProcess> {
    const { spare } = this;
    this.spare = undefined;
    if (spare?.connected) return spare;
    const entry = createRequire(import.meta.url).resolve('#dist/analyzer/nightly/process.js');
    const child = fork(entry, { execArgv: [], stdio: ['ignore', 'ignore', 'inherit', 'ipc'] });
    await once(child, 'spawn');
    // Whatever goes wrong from here on shows in how it ends.
    child.on('error', () => {});
    if (this.background)
      setPriority(child.pid!, Math.min(getPriority() + NICENESS, constants.priority.PRIORITY_LOW));
    return child;
  }

  keep(child: ChildProcess): void {
    this.spare = child;
  }

  close(): void {
    this.spare?.kill('SIGKILL');
    this.spare = undefined;
  }
}
