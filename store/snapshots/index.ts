import { ObjectId } from 'mongodb';
import { pipeline } from 'node:stream/promises';
import { createGunzip, createGzip } from 'node:zlib';
import type { Crawl, CrawledPage, PageContent, Snapshot } from '../../contract/snapshot.js';
import { allBlobs, blobWriter, finishedBlobs, readBlob, removeBlobs } from '../blobs/index.js';
import type { Database } from '../database.js';

// A snapshot is a blob of gzipped JSON Lines, with the pages after one line for the rest.
const SNAPSHOTS_KEPT = 30;
const BATCH_LENGTH = 2 ** 18;

type Kind = 'snapshot' | 'memory';

const folderOf = (siteName: string, kind: Kind) => `${siteName}/crawls/${kind}/`;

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
  // Paths sort by time.
  const path = `${folderOf(siteName, kind)}${new Date(takenAt).toISOString()}-${new ObjectId().toHexString()}`;
  await pipeline(batchesOf(records), createGzip({ level: 1 }), blobWriter(database, path));
}

async function readLatest(database: Database, siteName: string, kind: Kind): Promise<unknown[] | undefined> {
  const path = (await finishedBlobs(database, folderOf(siteName, kind))).at(-1);
  const packed = path && (await readBlob(database, path));
  if (!packed) return undefined;
  const records: unknown[] = [];
  const gunzip = createGunzip({ chunkSize: BATCH_LENGTH }).setEncoding('utf8');
  await pipeline([packed], gunzip, async (chunks: AsyncIterable<string>) => {
    let unfinished = '';
    for await (const chunk of chunks) {
      const lines = (unfinished + chunk).split('\n');
      unfinished = lines.pop()!;
      for (const line of lines) records.push(JSON.parse(line));
    }
  });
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
  const records = await readLatest(database, siteName, 'snapshot');
  if (!records) return undefined;
  const [rest, ...pages] = records;
  return { ...(rest as Omit<Snapshot, 'pages'>), pages: pages as PageContent[] };
}

export async function latestCrawl(database: Database, siteName: string): Promise<Crawl | undefined> {
  const [snapshot, memory] = await Promise.all([
    latestSnapshot(database, siteName),
    readLatest(database, siteName, 'memory'),
  ]);
  return snapshot && { snapshot, memory: (memory ?? []) as CrawledPage[] };
}

/** An unfinished blob stays only while it is newer than the oldest one kept, since it may still be growing. */
async function prune(database: Database, folder: string, keep: number): Promise<void> {
  const oldestKept = (await finishedBlobs(database, folder)).slice(-keep)[0];
  const paths = await allBlobs(database, folder);
  await removeBlobs(
    database,
    paths.filter((path) => keep === 0 || path < oldestKept),
  );
}

export async function pruneSnapshots(
  database: Database,
  siteName: string,
  keep = SNAPSHOTS_KEPT,
): Promise<void> {
  await prune(database, folderOf(siteName, 'snapshot'), keep);
  await prune(database, folderOf(siteName, 'memory'), Math.min(keep, 1));
}

export function eraseSnapshots(database: Database, siteName: string): Promise<void> {
  return pruneSnapshots(database, siteName, 0);
}
