import { randomUUID } from 'node:crypto';
import { pipeline } from 'node:stream/promises';
import { promisify } from 'node:util';
import { gunzip, gzip } from 'node:zlib';
import type { Report } from '../../contract/report/index.js';
import type { Analysis } from '../../contract/run.js';
import { allBlobs, blobWriter, finishedBlobs, readBlob, removeBlobs } from '../blobs/index.js';
import type { Database } from '../database.js';
import { type PartName, type RunDocument, runs } from './records.js';

const packJson = (value: unknown) => promisify(gzip)(JSON.stringify(value));

const folderOf = (site: string, attempt?: string) => `${site}/runs/${attempt ? `${attempt}/` : ''}`;

/** Stores what an attempt made. Nobody sees it until the run's own document names that attempt as done. */
export async function writeParts(
  database: Database,
  { site, attempt }: { site: string; attempt: string },
  { report, model, paths, nextPages }: Analysis,
): Promise<Record<PartName, number>> {
  async function write(part: PartName, bytes: Uint8Array): Promise<number> {
    await pipeline([bytes], blobWriter(database, folderOf(site, attempt) + part));
    return bytes.length;
  }
  return {
    report: await write('report', await packJson(report)),
    model: await write('model', model),
    paths: await write('paths', paths),
    nextPages: await write('nextPages', await packJson(nextPages)),
  };
}

const pathOf = (run: RunDocument, part: PartName): string =>
  folderOf(run.site, run.attempt) +
  (part === 'report' && run.reportRevision ? `report.${run.reportRevision}` : part);

export async function hasPart(database: Database, runId: string, part: PartName): Promise<boolean> {
  const run = await runs(database).findOne({ _id: { $eq: runId } });
  return run !== null && (await finishedBlobs(database, pathOf(run, part))).length > 0;
}

/** The old report stays until the new one is whole. */
export async function replaceReport(database: Database, runId: string, report: Report): Promise<void> {
  const run = await runs(database).findOne({ _id: runId });
  if (!run) return;
  const reportRevision = randomUUID();
  await pipeline(
    [await packJson(report)],
    blobWriter(database, pathOf({ ...run, reportRevision }, 'report')),
  );
  await runs(database).updateOne({ _id: runId }, { $set: { reportRevision } });
  await removeBlobs(database, [pathOf(run, 'report')]);
}

export async function readPart(
  database: Database,
  runId: string,
  part: PartName,
): Promise<Uint8Array | undefined> {
  const run = await runs(database).findOne({ _id: { $eq: runId } });
  return run?.partBytes && readBlob(database, pathOf(run, part));
}

export async function readJsonPart(
  database: Database,
  runId: string,
  part: 'report' | 'nextPages',
): Promise<unknown> {
  const packed = await readPart(database, runId, part);
  return packed && JSON.parse((await promisify(gunzip)(packed)).toString());
}

/** The parts of a site's attempts, finished or not. */
export async function listParts(database: Database, site: string) {
  return (await allBlobs(database, folderOf(site))).map((path) => {
    const [attempt, part] = path.split('/').slice(-2);
    return { path, attempt, isReport: part.startsWith('report') };
  });
}

export async function removeParts(database: Database, site: string, onlyAttempt?: string): Promise<void> {
  await removeBlobs(database, await allBlobs(database, folderOf(site, onlyAttempt)));
}
