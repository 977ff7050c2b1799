// One document is both a job in the queue and a row of the history, so that a single update can check
// a worker's claim and publish its run:  queued → running → published | too-little-data | failed.
import type { Analysis, RunRecord } from '../../contract/run.js';
import type { Database } from '../database.js';

export type PartName = keyof Analysis;

export interface RunDocument extends Omit<RunRecord, 'id' | 'outcome'> {
  _id: string;
  outcome: RunRecord['outcome'] | 'queued';
  /** Unique, so that a night or a request is queued once however many processes ask. */
  key?: string;
  attemptsLeft: number;
  /** Names the latest attempt. Only that one may finish the run, and only its parts count. */
  attempt?: string;
  /** By MongoDB's clock, so that the workers' clocks need not agree. */
  renewedAt?: Date;
  partBytes?: Record<PartName, number>;
  /** It may have read a session that has been erased since, so only its report is kept. */
  holdsErased?: true;
  /** Names the report that took the first one's place. */
  reportRevision?: string;
}

export const runs = (database: Database) => database.collection<RunDocument>('runs');

export function toRecord({
  _id,
  site,
  trigger,
  outcome,
  startedAt,
  finishedAt,
  error,
  sessionsNeeded,
  crawlError,
  progress,
}: RunDocument): RunRecord {
  return {
    id: _id,
    site,
    trigger,
    outcome: outcome === 'queued' ? 'running' : outcome,
    startedAt,
    ...(finishedAt && { finishedAt }),
    ...(error && { error }),
    ...(sessionsNeeded && { sessionsNeeded }),
    ...(crawlError && { crawlError }),
    ...(progress && outcome === 'running' && { progress }),
  };
}
