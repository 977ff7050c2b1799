import { setTimeout as sleep } from 'node:timers/promises';
import type { RunRecord } from '../../contract/run.js';
import type { Site } from '../../contract/site/index.js';
import type { Database } from '../../store/database.js';
import { claimNow, recoverRuns } from '../../store/runs/queue.js';
import { UserError } from '../../support/errors.js';
import { SECOND } from '../../support/time.js';
import { type PerformOptions, performRun } from './perform.js';

export interface NightlyOptions extends PerformOptions {
  trigger?: RunRecord['trigger'];
}

/** Tonight's job, now. It waits for any run of the site that is under way. A failure is recorded, then thrown. */
export async function runNightly(
  database: Database,
  site: Site,
  { trigger = 'manual', ...options }: NightlyOptions = {},
): Promise<RunRecord> {
  const begin = async () => {
    await recoverRuns(database);
    return claimNow(database, { site: site.name, trigger, startedAt: new Date(options.now ?? Date.now()) });
  };
  let claim = await begin();
  while (!claim) {
    options.onProgress?.({ stage: 'Waiting for another run', done: 0, total: 1 });
    await sleep(SECOND / 2, undefined, { signal: options.signal });
    claim = await begin();
  }
  const { run, failure } = await performRun(database, claim, site, options);
  if (run && run.outcome !== 'failed') return run;
  throw new UserError(run?.error ?? 'The site was erased during the run.', { cause: failure?.stack });
}
