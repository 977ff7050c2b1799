import { promisify } from 'node:util';
import { gunzip, gzip } from 'node:zlib';
import { Binary } from 'mongodb';
import type { Analysis } from '../../contract/run.js';
import type { Database } from '../database.js';
import { chunks, type PartName, runs } from './records.js';

/** Well under MongoDB's 16 MB for a document. */
const CHUNK_BYTES = 4 * 2 ** 20;

const packJson = (value: unknown) => promisify(gzip)(JSON.stringify(value));

/** Stores what an attempt made. Nobody sees it until the run's own document names that attempt as done. */
export async function writeParts(
  database: Database,
  { site, attempt }: { site: string; attempt: string },
  { report, model, paths, nextPages }: Analysis,
): Promise<Record<PartName, number>> {
  async function write(part: PartName, whole: Uint8Array): Promise<number> {
    for (let offset = 0; offset < whole.length; offset += CHUNK_BYTES) {
      const bytes = new Binary(whole.subarray(offset, offset + CHUNK_BYTES));
      await chunks(database).insertOne({ site, attempt, part, offset, bytes });
    }
    return whole.length;
  }
  return {
    report: await write('report', await packJson(report)),
    model: await write('model', model),
    paths: await write('paths', paths),
    nextPages: await write('nextPages', await packJson(nextPages)),
  };
}

export async function readPart(
  database: Database,
  runId: string,
  part: PartName,
): Promise<Uint8Array | undefined> {
  const run = await runs(database).findOne({ _id: { $eq: runId } });
  if (!run?.partBytes) return undefined;
  const whole = new Uint8Array(run.partBytes[part]);
  let read = 0;
  for await (const { offset, bytes } of chunks(database).find({
    site: run.site,
    attempt: run.attempt,
    part,
  })) {
    whole.set(bytes.value(), offset);
    read += bytes.length();
  }
  // It falls short if the run was pruned or erased meanwhile.
  return read === whole.length ? whole : undefined;
}

export async function readJsonPart<Part extends 'report' | 'nextPages'>(
  database: Database,
  runId: string,
  part: Part,
): Promise<Analysis[Part] | undefined> {
  const packed = await readPart(database, runId, part);
  return packed && (JSON.parse((await promisify(gunzip)(packed)).toString()) as Analysis[Part]);
}
