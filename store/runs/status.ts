import { SECOND } from '../../support/time.js';
import type { Database } from '../database.js';
import { runs } from './records.js';

export interface RunStatus {
  site: string;
  queued: number;
  running: number;
  /** The newest run that has ended. */
  last?: { failed: boolean; startedAt: Date; finishedAt: Date };
  lastGoodAt?: Date;
}

/** For each site that has had a run. It gives up quickly, since a scrape must not hang on an outage. */
export function readRunStatus(database: Database): Promise<RunStatus[]> {
  const is = (outcome: string) => ({ $eq: ['$outcome', outcome] });
  const count = (outcome: string) => ({ $sum: { $toInt: is(outcome) } });
  // Documents compare field by field, so the greatest of these is the last to end.
  const ending = { finishedAt: '$finishedAt', startedAt: '$startedAt', failed: is('failed') };
  const status = {
    queued: count('queued'),
    running: count('running'),
    last: { $max: { $cond: ['$finishedAt', ending, null] } },
    lastGoodAt: { $max: { $cond: ['$partBytes', '$finishedAt', null] } },
  };
  return runs(database)
    .aggregate<RunStatus>([{ $group: { _id: '$site', ...status } }, { $set: { site: '$_id' } }], {
      signal: AbortSignal.timeout(2 * SECOND),
    })
    .toArray();
}
