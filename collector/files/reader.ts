import type { Trails } from './hits.js';
import type { Ledger } from './line-counts.js';
import type { DateOrder } from './times.js';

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
  ledger: Ledger;
  trails: Trails;
}

/** Takes the lines of one file, and turns each into a hit or an entry in the ledger. */
export interface LineReader {
  format: string;
  read(line: string, lineNumber: number): void;
  end?(): void;
}
