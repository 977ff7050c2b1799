import { upgradeReport } from '../../contract/report/upgrade.js';
import type { Analysis, RunRecord } from '../../contract/run.js';
import { removeBlobs } from '../blobs/index.js';
import type { Database } from '../database.js';
import { listParts, readJsonPart, readPart, removeParts } from './parts.js';
import { runs, toRecord } from './records.js';

const NEWEST_FIRST = { startedAt: -1 } as const;
const GOOD = { $in: ['published', 'too-little-data'] } as const;

/** How many of a site's latest runs stay in its history, and how many keep their model and paths. */
const RUNS_KEPT = { reports: 90, models: 7 };

/** Newest first; a limit of 0 gives all. A run that still waits in the queue is left out: see `isRunQueued`. */
export async function listRuns(
  database: Database,
  site: string,
  limit = RUNS_KEPT.reports,
): Promise<RunRecord[]> {
  const filter = { site, outcome: { $ne: 'queued' } } as const;
  return (await runs(database).find(filter, { sort: NEWEST_FIRST, limit }).toArray()).map(toRecord);
}

export async function findRun(
  database: Database,
  site: string,
  runId: string,
): Promise<RunRecord | undefined> {
  const run = await runs(database).findOne({ _id: { $eq: runId }, site });
  return run ? toRecord(run) : undefined;
}

/** The last good run: the newest that has a report, even one that asks for more data. */
export async function latestRun(
  database: Database,
  site: string,
  before?: Date,
): Promise<RunRecord | undefined> {
  const filter = { site, outcome: GOOD, ...(before && { startedAt: { $lt: before } }) };
  const run = await runs(database).findOne(filter, { sort: NEWEST_FIRST });
  return run ? toRecord(run) : undefined;
}

export async function isRunQueued(database: Database, site: string): Promise<boolean> {
  return (await runs(database).findOne({ site, outcome: 'queued' })) !== null;
}

// Each of these gives undefined for a run that is unknown, unfinished, failed or pruned.
type Reader<Part extends keyof Analysis> = (
  database: Database,
  runId: string,
) => Promise<Analysis[Part] | undefined>;
export const readReport: Reader<'report'> = async (database, runId) => {
  const stored = await readJsonPart(database, runId, 'report');
  return stored === undefined ? undefined : upgradeReport(stored);
};
export const readModel: Reader<'model'> = (database, runId) => readPart(database, runId, 'model');
export const readPaths: Reader<'paths'> = (database, runId) => readPart(database, runId, 'paths');
export const readNextPages: Reader<'nextPages'> = (database, runId) =>
  readJsonPart(database, runId, 'nextPages') as Promise<Analysis['nextPages'] | undefined>;

/** Marks the runs that may have read a session which began at this time, and says whether there are any. */
export async function markRunsSince(database: Database, site: string, time: number): Promise<boolean> {
  const mayHaveRead = [
    { outcome: 'running' as const },
    { outcome: GOOD, finishedAt: { $gte: new Date(time) } },
  ];
  return (
    (await runs(database).updateMany({ site, $or: mayHaveRead }, { $set: { holdsErased: true } }))
      .matchedCount > 0
  );
}

/** Drops old runs and what broken-off attempts left behind. No streak of failures drops the last good run. */
export async function pruneRuns(database: Database, site: string, kept = RUNS_KEPT): Promise<void> {
  // Listed first, so that an attempt which begins during the pruning is not taken for a leftover.
  const stored = await listParts(database, site);
  const all = await runs(database).find({ site }, { sort: NEWEST_FIRST }).toArray();
  const good = all.filter((run) => run.partBytes).slice(0, kept.models);
  const whole = good.filter((run) => !run.holdsErased);
  const old = all
    .filter((run) => run.finishedAt)
    .slice(kept.reports)
    .filter((run) => !good.includes(run));
  await runs(database).deleteMany({ _id: { $in: old.map((run) => run._id) } });

  const owners = new Map(all.filter((run) => !old.includes(run)).map((run) => [run.attempt, run]));
  const unwanted = stored.filter(({ attempt, isReport }) => {
    const run = owners.get(attempt);
    return !(run && (run.outcome === 'running' || whole.includes(run) || (run.partBytes && isReport)));
  });
  await removeBlobs(
    database,
    unwanted.map(({ path }) => path),
  );
}

/** Removes a site's runs and queued jobs. A run in progress loses its claim, and publishes nothing. */
export async function eraseRuns(database: Database, site: string): Promise<void> {
  await runs(database).deleteMany({ site });
  await removeParts(database, site);
}
