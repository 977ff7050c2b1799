import { ObjectId } from 'mongodb';
import { randomUUID } from 'node:crypto';
import type { JobResult, RunProgress, RunRecord } from '../../contract/run.js';
import { SECOND } from '../../support/time.js';
import type { Database } from '../database.js';
import { isDuplicateKey } from '../errors.js';
import { removeParts, writeParts } from './parts.js';
import { type RunDocument, runs, toRecord } from './records.js';

/** A claim that has not been renewed for this long is taken to be a dead worker's. */
export const LEASE = 20 * SECOND;
const ATTEMPTS = 3;

/** One worker's right to finish one run. */
export interface Claim {
  runId: string;
  site: string;
  attempt: string;
}

const held = ({ runId, attempt }: Claim) => ({ _id: runId, attempt, outcome: 'running' }) as const;
const requestKey = (site: string) => `${site}/requested`;

async function unlessDuplicate<Result>(write: Promise<Result>): Promise<Result | undefined> {
  try {
    return await write;
  } catch (error) {
    if (isDuplicateKey(error)) return undefined;
    throw error;
  }
}

async function enqueue(
  database: Database,
  site: string,
  trigger: RunRecord['trigger'],
  key: string,
): Promise<void> {
  const _id = new ObjectId().toHexString();
  const run = { _id, site, trigger, key, startedAt: new Date(), attemptsLeft: ATTEMPTS };
  await unlessDuplicate(runs(database).insertOne({ ...run, outcome: 'queued' }));
}

/** Queues the run of a night, such as `2027-03-28`, unless that night has had one. */
export function enqueueNight(database: Database, site: string, night: string): Promise<void> {
  return enqueue(database, site, 'schedule', `${site}/${night}`);
}

/** Asks for a run as soon as a worker is free. Requests made while one waits add nothing. */
export function requestRun(database: Database, site: string): Promise<void> {
  return enqueue(database, site, 'manual', requestKey(site));
}

/** Claims the oldest queued run whose site has no other under way. */
export async function claimNext(database: Database): Promise<Claim | undefined> {
  const waiting = await runs(database)
    .find({ outcome: 'queued' })
    .sort({ startedAt: 1 })
    .limit(100)
    .toArray();
  for (const { _id, site, trigger } of waiting) {
    const attempt = randomUUID();
    const result = await unlessDuplicate(
      runs(database).updateOne(
        { _id, outcome: 'queued' },
        {
          $set: { outcome: 'running', attempt, startedAt: new Date() },
          $inc: { attemptsLeft: -1 },
          $currentDate: { renewedAt: true },
          // It has read nothing yet, and a request made from now on wants later data than it will see.
          $unset: { holdsErased: true, ...(trigger === 'manual' && { key: true }) },
        },
      ),
    );
    if (result?.modifiedCount) return { runId: _id, site, attempt };
  }
  return undefined;
}

/** Begins a run that somebody waits for, and that nobody takes over. Undefined while the site has another. */
export async function claimNow(
  database: Database,
  run: Pick<RunRecord, 'site' | 'trigger' | 'startedAt'>,
): Promise<Claim | undefined> {
  const claim = { runId: new ObjectId().toHexString(), site: run.site, attempt: randomUUID() };
  const result = await unlessDuplicate(
    runs(database).updateOne(
      held(claim),
      { $setOnInsert: { ...run, attemptsLeft: 0 }, $currentDate: { renewedAt: true } },
      { upsert: true },
    ),
  );
  return result && claim;
}

/** False once the run has been finished, taken over or erased. */
export async function renew(database: Database, claim: Claim, progress?: RunProgress): Promise<boolean> {
  const { matchedCount } = await runs(database).updateOne(held(claim), {
    $currentDate: { renewedAt: true },
    ...(progress && { $set: { progress } }),
  });
  return matchedCount > 0;
}

async function finish(
  database: Database,
  claim: Claim,
  ending: Partial<RunDocument>,
): Promise<RunRecord | undefined> {
  const run = await runs(database).findOneAndUpdate(
    held(claim),
    { $set: { finishedAt: new Date(), ...ending } },
    { returnDocument: 'after' },
  );
  return run ? toRecord(run) : undefined;
}

/** Makes the whole run visible in one step. Undefined, with nothing kept, if the claim was lost. */
export async function publishRun(
  database: Database,
  claim: Claim,
  analysis: JobResult,
  finishedAt = new Date(),
): Promise<RunRecord | undefined> {
  const partBytes = await writeParts(database, claim, analysis);
  const { crawlError } = analysis;
  const { sessionsNeeded } = analysis.report.data;
  const outcome = sessionsNeeded > 0 ? 'too-little-data' : 'published';
  const run = await finish(database, claim, {
    outcome,
    partBytes,
    finishedAt,
    sessionsNeeded,
    ...(crawlError && { crawlError }),
  });
  if (!run) await removeParts(database, claim.site, claim.attempt);
  return run;
}

export function failRun(database: Database, claim: Claim, error: string): Promise<RunRecord | undefined> {
  return finish(database, claim, { outcome: 'failed', error });
}

/** Queues a broken-off run again. With no attempts left it fails instead, and is returned. */
export async function retryRun(
  database: Database,
  claim: Claim,
  reason: string,
): Promise<RunRecord | undefined> {
  await runs(database).updateOne(
    { ...held(claim), attemptsLeft: { $gt: 0 } },
    { $set: { outcome: 'queued' } },
  );
  return failRun(database, claim, reason);
}

/** Takes the runs of dead workers from them, and returns those that thereby failed for good. */
export async function recoverRuns(database: Database, lease = LEASE): Promise<RunRecord[]> {
  const lapsed = { $lt: ['$renewedAt', { $subtract: ['$$NOW', lease] }] };
  const failed: RunRecord[] = [];
  for await (const { _id, site, attempt } of runs(database).find({ outcome: 'running', $expr: lapsed })) {
    const claim = { runId: _id, site, attempt: attempt! };
    const run = await retryRun(database, claim, 'The process that ran it stopped before it was done.');
    if (run) failed.push(run);
  }
  return failed;
}
