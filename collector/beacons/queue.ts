import type { SessionPart } from '../../store/sessions/write.js';

/** `full` means that the session has as many views, or events, as it may hold. */
export type WriteResult = 'stored' | 'full' | 'failed';

interface Waiting {
  part: SessionPart;
  done: (result: WriteResult) => void;
}

const PARTS_PER_WRITE = 1000;

/**
 * Lets requests share journaled writes: what arrives during one write goes into the next. There is one
 * at a time, because a write costs as much as some twenty records, and two at once measured slower.
 */
export class WriteQueue {
  private readonly waiting: Waiting[] = [];
  private isWriting = false;

  constructor(
    private readonly write: (parts: SessionPart[]) => Promise<SessionPart[]>,
    private readonly onError: (error: unknown) => void,
  ) {}

  add(part: SessionPart, done: Waiting['done']): void {
    this.waiting.push({ part, done });
    if (this.isWriting) return;
    this.isWriting = true;
    // Requests that have arrived already are read first, and join this write.
    setImmediate(() => void this.writeAll());
  }

  private async writeAll(): Promise<void> {
    for (let lastSize = 0; this.waiting.length > 0;) {
      // Writes of like size keep both busy: mongod stores one while we answer and read the other.
      const size = Math.min(PARTS_PER_WRITE, Math.ceil((this.waiting.length + lastSize) / 2));
      const batch = this.waiting.splice(0, size);
      lastSize = batch.length;
      let full: SessionPart[] | undefined;
      try {
        full = await this.write(batch.map(({ part }) => part));
      } catch (error) {
        this.onError(error);
        // Those behind it have waited long enough, and would most likely fail too.
        batch.push(...this.waiting.splice(0));
      }
      // The next write sets off before these are answered.
      setImmediate(() => {
        for (const { part, done } of batch) done(full ? (full.includes(part) ? 'full' : 'stored') : 'failed');
      });
    }
    this.isWriting = false;
  }
}
