import { type Binary, GridFSBucket, type ObjectId } from 'mongodb';
import type { Writable } from 'node:stream';
import type { Database } from '../database.js';

// Whatever may outgrow a document is a GridFS file. Its id is a path that starts with its site, so that
// one range of ids finds all that belongs together, even the chunks of a write that was broken off.
const BUCKET = 'blobs';
export const BLOB_FILES = `${BUCKET}.files`;
export const BLOB_CHUNKS = `${BUCKET}.chunks`;
const CHUNK_BYTES = 2 ** 20;

const bucket = (database: Database) => new GridFSBucket(database, { bucketName: BUCKET });
const files = (database: Database) =>
  database.collection<{ _id: string; length: number; chunkSize: number }>(BLOB_FILES);
const chunks = (database: Database) =>
  database.collection<{ files_id: string; n: number; data: Binary }>(BLOB_CHUNKS);

const under = (prefix: string) => ({ $gte: prefix, $lt: `${prefix}\uffff` });

/** The blob can be read once the stream has finished, and not before. */
export function blobWriter(database: Database, path: string): Writable {
  // GridFS takes an id of any type, although the driver's types name only one.
  return bucket(database).openUploadStreamWithId(path as unknown as ObjectId, path, {
    chunkSizeBytes: CHUNK_BYTES,
  });
}

/** Undefined for a blob that is unknown or unfinished, or that is removed meanwhile. */
export async function readBlob(database: Database, path: string): Promise<Uint8Array | undefined> {
  const file = await files(database).findOne({ _id: path });
  if (!file) return undefined;
  // The driver's download stream would end early, with no error, where the last chunks have gone.
  const whole = new Uint8Array(file.length);
  let read = 0;
  for await (const { n, data } of chunks(database).find({ files_id: path })) {
    whole.set(data.value(), n * file.chunkSize);
    read += data.length();
  }
  return read === whole.length ? whole : undefined;
}

/** The paths of the finished blobs that begin so, in order. */
export async function finishedBlobs(database: Database, prefix: string): Promise<string[]> {
  return (await files(database).distinct('_id', { _id: under(prefix) })).sort();
}

/** The same with the unfinished ones, in no order. */
export async function allBlobs(database: Database, prefix: string): Promise<string[]> {
  const begun = await chunks(database).distinct('files_id', { files_id: under(prefix) });
  return [...new Set([...begun, ...(await finishedBlobs(database, prefix))])];
}

/** Unlike GridFS's own `delete`, this does not throw where another process got there first. */
export async function removeBlobs(database: Database, paths: string[]): Promise<void> {
  await files(database).deleteMany({ _id: { $in: paths } });
  await chunks(database).deleteMany({ files_id: { $in: paths } });
}
