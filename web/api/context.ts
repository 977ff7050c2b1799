import type { Logger } from 'pino';
import type { RunRecord } from '../../contract/run.js';
import type { Site } from '../../contract/site/index.js';
import type { Database } from '../../store/database.js';
import { findRun, latestRun } from '../../store/runs/index.js';
import { findSite } from '../../store/sites/index.js';
import type { Analyst } from '../analyst/questions.js';
import { Refusal } from '../http.js';

export interface ApiContext {
  database: Database;
  logger: Logger;
  analyst: Analyst;
}

export async function siteNamed(database: Database, name: string): Promise<Site> {
  const site = await findSite(database, name);
  if (site) return site;
  throw new Refusal(404, `There is no site named "${name}".`);
}

/** A run by its id, or the last good one as `latest`. */
export async function runNamed(database: Database, site: Site, id: string): Promise<RunRecord> {
  const run = await (id === 'latest' ? latestRun(database, site.name) : findRun(database, site.name, id));
  if (run) return run;
  throw new Refusal(404, id === 'latest' ? 'This site has no report yet.' : 'This site has no such run.');
}

export function trusted(run: RunRecord): RunRecord {
  if (run.outcome !== 'too-little-data') return run;
  throw new Refusal(
    400,
    'This run has too few visits for an estimate; its report says how many more it needs.',
  );
}

export function kept<Part>(part: Part | undefined): Part {
  if (part !== undefined) return part;
  throw new Refusal(
    404,
    'This run has not finished, has failed, or no longer keeps that, being old or older than an erasure.',
  );
}
