import type { LineCounts } from './line-counts.js';
import type { DateOrder } from './times.js';
import type { HitsByVisitor } from './visitors.js';

/** What a user may say about files that do not speak for themselves. */
export interface FormatOptions {
  /** An Apache `LogFormat` or nginx `log_format` string. */
  logFormat?: string;
  /** Column names by what they hold, such as `{ url: 'Seite' }`. */
  columns?: Record<string, string>;
  dateOrder?: DateOrder;
  /** Of times that name no zone. */
  timeZone?: string;
  encoding?: string;
}

export interface FileContext {
  file: string;
  options: FormatOptions;
  lineCounts: LineCounts;
  visitors: HitsByVisitor;
}

/** Takes the lines of one file, and turns each into a hit or a counted reason for leaving it out. */
export interface LineReader {
  format: string;
  read(line: string, lineNumber: number): void;
  end?(): void;
}
