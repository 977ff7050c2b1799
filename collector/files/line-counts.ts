import { basename } from 'node:path';
import { DOWNLOAD } from '../../contract/event.js';
import { Counter } from '../../support/counter.js';
import { excerpt } from './lines.js';

/** Lines that lay a file out and record nothing. */
export const LAYOUT = 'header-or-blank';
export const DAMAGED = 'damaged';
export const NOT_FOUND = 'not-found';
export const ALREADY_COVERED = 'already-covered';
/** A table's row that names neither a session nor a visitor, as where consent was refused. */
export const NO_ID = 'no-visitor-id';
/** A table's row that is kept as an event. */
export const EVENT = 'other-event';

/** Accounts for every line: each ends as a view or as one reason for leaving it out. */
export class LineCounts {
  lines = 0;
  views = 0;
  sessions = 0;
  /** Being no views, their lines are among the dropped ones too. */
  events = 0;
  /** The lines of logs that were kept as events. */
  downloads = 0;
  readonly dropped = new Counter();
  readonly files: { name: string; format: string; lines: number }[] = [];
  private readonly notices = new Set<string>();
  /** The first damaged line of each file that has one. */
  readonly firstDamaged = new Map<string, { line: number; text: string; cause: string }>();

  damaged(file: string, line: number, text: string, cause: string): void {
    this.dropped.add(DAMAGED);
    if (line < (this.firstDamaged.get(file)?.line ?? Infinity))
      this.firstDamaged.set(file, { line, text: excerpt(text), cause });
  }

  /** The lines that a report calls left out: those that record something, and were not kept as events. */
  leftOut(): Record<string, number> {
    const counts = new Counter();
    for (const [reason, count] of this.dropped) {
      if (reason !== LAYOUT && reason !== EVENT)
        counts.add(reason, count - (reason === DOWNLOAD ? this.downloads : 0));
    }
    return counts.toRecord();
  }

  notice(sentence: string): void {
    this.notices.add(sentence);
  }

  warnings({ quote }: { quote: boolean }): string[] {
    if (this.firstDamaged.size === 0) return [...this.notices];
    const [[file, { line, text, cause }]] = this.firstDamaged;
    const count = this.dropped.of(DAMAGED);
    const lead = count === 1 ? 'One damaged line was skipped:' : `${count} damaged lines were skipped, first`;
    const place = quote ? `${file}, where ${cause}: ${text}` : `${basename(file)}.`;
    return [`${lead} line ${line} of ${place}`, ...this.notices];
  }
}
