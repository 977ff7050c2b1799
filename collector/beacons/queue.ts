import type { SessionPart } from '../../store/sessions/write.js';

/** `full` means that the session has as many views as it may hold. */
export type Outcome = 'stored' | 'full' | 'failed';

interface Waiting {
  part: SessionPart;
  done: (outcome: Outcome) => void;
}

/** With two, the next batch is applied while the last one waits for the disk. */
const WRITES_AT_ONCE = 2;
const PARTS_PER_WRITE = 1000;

/** Lets requests share journaled writes: whatever arrives during one write goes into the next. */
export class WriteQueue {
  private waiting: Waiting[] = [];
  private writes = 0;
  private isScheduled = false;

  constructor(
    private readonly write: (parts: SessionPart[]) => Promise<SessionPart[]>,
    private readonly onError: (error: unknown) => void,
  ) {}

  add(part: SessionPart, done: Waiting['done']): void {
    this.waiting.push({ part, done });
    this.schedule();
  }

  private schedule(): void {
    if (this.isScheduled || this.writes >= WRITES_AT_ONCE || this.waiting.length === 0) return;
    this.isScheduled = true;
    // Requests that have arrived already are read first, and join this batch.
    setImmediate(() => {
      this.isScheduled = false;
      if (this.waiting.length > 0) void this.send(this.waiting.splice(0, PARTS_PER_WRITE));
    });
  }

  private async send(batch: Waiting[]): Promise<void> {
    this.writes++;
    this.schedule();
    let full: SessionPart[] | undefined;
    try {
      full = await this.write(batch.map(({ part }) => part));
    } catch (error) {
      this.onError(error);
      // Those behind it have waited long enough, and would most likely fail too.
      batch.push(...this.waiting.splice(0));
    }
    this.writes--;
    this.schedule();
    for (const { part, done } of batch) done(full ? (full.includes(part) ? 'full' : 'stored') : 'failed');
  }
}
