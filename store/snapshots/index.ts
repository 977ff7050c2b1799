import { GridFSBucket, type GridFSFile } from 'mongodb';
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { createGunzip, createGzip } from 'node:zlib';
import type { Crawl, CrawledPage, PageContent, Snapshot } from '../../contract/snapshot.js';
import { UserError } from '../../support/errors.js';
import type { Database } from '../database.js';

// A snapshot may outgrow a document, so it is a GridFS file named after its site: gzipped JSON Lines, with
// the pages after one line for the rest. GridFS lists a file only once all of it is written.
const FORMAT = 1;
const SNAPSHOTS_KEPT = 30;
const BATCH_LENGTH = 2 ** 18;

type Kind = 'snapshot' | 'memory';

const bucket = (database: Database) => new GridFSBucket(database, { bucketName: 'snapshots' });

/** GridFS makes these by itself only while it is empty, which it is not after a restore. */
export async function prepareSnapshots(database: Database): Promise<void> {
  await database.collection('snapshots.files').createIndex({ filename: 1, uploadDate: 1 });
  await database.collection('snapshots.chunks').createIndex({ files_id: 1, n: 1 }, { unique: true });
}

function newestFirst(database: Database, siteName: string, kind: Kind) {
  return bucket(database)
    .find({ filename: siteName, 'metadata.kind': kind })
    .sort({ 'metadata.takenAt': -1, uploadDate: -1 });
}

function* batchesOf(records: unknown[]): Generator<string> {
  let batch = '';
  for (const record of records) {
    batch += `${JSON.stringify(record)}\n`;
    if (batch.length < BATCH_LENGTH) continue;
    yield batch;
    batch = '';
  }
  yield batch;
}

async function write(database: Database, siteName: string, kind: Kind, takenAt: number, records: unknown[]) {
  const metadata = { format: FORMAT, kind, takenAt: new Date(takenAt) };
  const upload = bucket(database).openUploadStream(siteName, { metadata });
  await pipeline(Readable.from(batchesOf(records)), createGzip({ level: 1 }), upload);
}

async function read(database: Database, file: GridFSFile): Promise<unknown[]> {
  if (file.metadata?.format !== FORMAT) {
    throw new UserError('The last crawl was stored by a newer Trailcast; upgrade this one.');
  }
  const records: unknown[] = [];
  const gunzip = createGunzip({ chunkSize: BATCH_LENGTH }).setEncoding('utf8');
  await pipeline(
    bucket(database).openDownloadStream(file._id),
    gunzip,
    async (chunks: AsyncIterable<string>) => {
      let unfinished = '';
      for await (const chunk of chunks) {
        const lines = (unfinished + chunk).split('\n');
        unfinished = lines.pop()!;
        for (const line of lines) records.push(JSON.parse(line));
      }
    },
  );
  return records;
}

/** Stores a dated snapshot, and what its crawl leaves for the next one. Older ones are pruned. */
export async function saveCrawl(database: Database, siteName: string, crawl: Crawl): Promise<void> {
  const { pages, ...rest } = crawl.snapshot;
  await Promise.all([
    write(database, siteName, 'memory', rest.takenAt, crawl.memory),
    write(database, siteName, 'snapshot', rest.takenAt, [rest, ...pages]),
  ]);
  await pruneSnapshots(database, siteName);
}

export async function latestSnapshot(database: Database, siteName: string): Promise<Snapshot | undefined> {
  const [file] = await newestFirst(database, siteName, 'snapshot').limit(1).toArray();
  if (!file) return undefined;
  const [rest, ...pages] = await read(database, file);
  return { ...(rest as Omit<Snapshot, 'pages'>), pages: pages as PageContent[] };
}

export async function latestCrawl(database: Database, siteName: string): Promise<Crawl | undefined> {
  const [file] = await newestFirst(database, siteName, 'memory').limit(1).toArray();
  const [snapshot, memory] = await Promise.all([
    latestSnapshot(database, siteName),
    file && read(database, file),
  ]);
  return snapshot && { snapshot, memory: (memory ?? []) as CrawledPage[] };
}

async function remove(database: Database, files: GridFSFile[]): Promise<void> {
  // GridFS's own `delete` throws if another process got there first.
  const ids = { $in: files.map(({ _id }) => _id) };
  await database.collection('snapshots.files').deleteMany({ _id: ids });
  await database.collection('snapshots.chunks').deleteMany({ files_id: ids });
}

export async function pruneSnapshots(
  database: Database,
  siteName: string,
  keep = SNAPSHOTS_KEPT,
): Promise<void> {
  const snapshots = await newestFirst(database, siteName, 'snapshot').skip(keep).toArray();
  const memories = await newestFirst(database, siteName, 'memory').skip(Math.min(keep, 1)).toArray();
  await remove(database, [...snapshots, ...memories]);
}

export function eraseSnapshots(database: Database, siteName: string): Promise<void> {
  return pruneSnapshots(database, siteName, 0);
}
