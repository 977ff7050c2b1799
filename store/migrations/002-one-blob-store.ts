import type { Binary, Db, Document, ObjectId } from 'mongodb';

const RUN_CHUNK_BYTES = 4 * 2 ** 20;

interface Run {
  site: string;
  attempt: string;
  finishedAt: Date;
  partBytes?: Record<string, number>;
}

interface SnapshotFile {
  filename: string;
  length: number;
  chunkSize: number;
  uploadDate: Date;
  metadata: { kind: string; takenAt: Date };
}

async function putChunk(database: Db, path: string, n: number, data: Binary): Promise<void> {
  await database
    .collection('blobs.chunks')
    .updateOne({ files_id: path, n }, { $setOnInsert: { data } }, { upsert: true });
}

async function putFile(database: Db, path: string, file: Document): Promise<void> {
  await database
    .collection<{ _id: string }>('blobs.files')
    .updateOne({ _id: path }, { $setOnInsert: { filename: path, ...file } }, { upsert: true });
}

/** Deletes each document once it is copied, so the disk needs no room for two copies. It holds no cursor, which another process's `drop` would break. */
async function move<Source extends Document>(
  database: Db,
  from: string,
  filter: Document,
  copy: (document: Source & { _id: ObjectId }) => Promise<void>,
): Promise<void> {
  const source = database.collection(from);
  for (let document; (document = await source.findOne(filter));) {
    await copy(document as Source & { _id: ObjectId });
    await source.deleteOne({ _id: document._id });
  }
}

async function moveRunParts(database: Db): Promise<void> {
  await move<{ site: string; attempt: string; part: string; offset: number; bytes: Binary }>(
    database,
    'runChunks',
    {},
    ({ site, attempt, part, offset, bytes }) =>
      putChunk(database, `${site}/runs/${attempt}/${part}`, offset / RUN_CHUNK_BYTES, bytes),
  );
  for (const { site, attempt, finishedAt, partBytes = {} } of await database
    .collection<Run>('runs')
    .find()
    .toArray()) {
    for (const [part, length] of Object.entries(partBytes)) {
      const path = `${site}/runs/${attempt}/${part}`;
      // An older run keeps the sizes of the parts that were pruned.
      const isKept = await database
        .collection('blobs.chunks')
        .findOne({ files_id: path }, { projection: { _id: 1 } });
      if (isKept)
        await putFile(database, path, { length, chunkSize: RUN_CHUNK_BYTES, uploadDate: finishedAt });
    }
  }
}

function moveSnapshots(database: Db): Promise<void> {
  return move<SnapshotFile>(database, 'snapshots.files', {}, async ({ _id, filename, metadata, ...file }) => {
    const path = `${filename}/crawls/${metadata.kind}/${metadata.takenAt.toISOString()}-${_id.toHexString()}`;
    await move<{ n: number; data: Binary }>(database, 'snapshots.chunks', { files_id: _id }, ({ n, data }) =>
      putChunk(database, path, n, data),
    );
    await putFile(database, path, file);
  });
}

/** The parts of runs and the crawls go into one GridFS bucket, under paths that start with their site. */
export async function oneBlobStore(database: Db): Promise<void> {
  // GridFS makes these by itself only while it is empty, which it is not after a restore.
  await database.collection('blobs.files').createIndex({ filename: 1, uploadDate: 1 });
  await database.collection('blobs.chunks').createIndex({ files_id: 1, n: 1 }, { unique: true });
  await moveRunParts(database);
  await moveSnapshots(database);
  for (const name of ['runChunks', 'snapshots.files', 'snapshots.chunks'])
    await database.dropCollection(name);
}
