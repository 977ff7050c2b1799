import type { Report } from './report/index.js';

/** What one analysis leaves behind. */
export interface Analysis {
  report: Report;
  /** The trained model, for `loadPredictor`, `simulate` and the next run's check. */
  model: Uint8Array;
  /** The window's paths in compact form, for the dashboard's explorer. */
  paths: Uint8Array;
  /** Likely next pages of each public page: one that the crawl reached and that many visits saw. */
  nextPages: Record<string, { url: string; probability: number }[]>;
}

/** What a site's nightly job publishes. */
export type JobResult = Analysis & Pick<RunRecord, 'crawlError'>;

export interface RunProgress {
  stage: string;
  done: number;
  total: number;
}

/** One row of a site's run history. */
export interface RunRecord {
  id: string;
  site: string;
  trigger: 'schedule' | 'manual';
  /** A `too-little-data` run has a report too, which says how much more it needs. */
  outcome: 'running' | 'published' | 'too-little-data' | 'failed';
  startedAt: Date;
  finishedAt?: Date;
  /** Why it failed, in one sentence. */
  error?: string;
  /** How many more visits of two or more pages a `too-little-data` run needed. */
  sessionsNeeded?: number;
  /** Why the crawl failed, and what the run used instead. */
  crawlError?: string;
  /** How far a running one had come a moment ago. */
  progress?: RunProgress;
}
