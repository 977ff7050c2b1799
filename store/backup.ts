// A backup is gzip over records, each a tag byte and one BSON document:
// a header, then for each collection its name and its documents, then an end mark.
import { BSON, type Document } from 'mongodb';
import { createReadStream, createWriteStream } from 'node:fs';
import { rename } from 'node:fs/promises';
import { pipeline } from 'node:stream/promises';
import { createGunzip, createGzip } from 'node:zlib';
import { messageOf, UserError } from '../support/errors.js';
import { BLOB_CHUNKS, BLOB_FILES } from './blobs/index.js';
import { foreignDatabase } from './claim.js';
import {
  collectionNames,
  COLLECTIONS,
  foreignCollections,
  isOwnDocument,
  ownDocuments,
} from './collections.js';
import type { Database } from './database.js';
import { DAY_LEDGERS, PACKED_DAY } from './days/ledger.js';
import { withDraft } from './drafts.js';
import { isOutage } from './errors.js';
import { FORMAT_COLLECTION, migrate, MIGRATIONS, readFormat } from './migrations/index.js';

const [HEADER, COLLECTION, DOCUMENT, END] = Buffer.from('TCDE');
const FILE_FORMAT = 1;
const FRAME_BYTES = 5;
const MAX_RECORD_BYTES = 17 * 2 ** 20;
const BATCH_BYTES = 2 ** 20;
const SITES = 'sites';

/** These point into other collections, so a copy of a live database is whole only if they are read first. */
const READ_FIRST = [SITES, 'runs', BLOB_FILES, 'imports'];

/** Packed days are left out: copied at another moment than their sessions, they might disagree with them. */
const WITHOUT_PACKED_DAYS: Record<string, Document> = {
  [DAY_LEDGERS]: { _id: { $in: [] } },
  [BLOB_FILES]: { _id: { $not: PACKED_DAY } },
  [BLOB_CHUNKS]: { files_id: { $not: PACKED_DAY } },
};

/** Documents by collection. */
export type DocumentCounts = Record<string, number>;

interface Entry {
  tag: number;
  body: Buffer;
}

const record = (tag: number, body: Document) => Buffer.concat([Buffer.of(tag), BSON.serialize(body)]);

async function* dump(database: Database, counts: DocumentCounts): AsyncGenerator<Buffer> {
  yield record(HEADER, { trailcastBackup: FILE_FORMAT, format: await readFormat(database) });
  const names = (await collectionNames(database)).filter((name) => COLLECTIONS.has(name));
  const documentTag = Buffer.of(DOCUMENT);
  for (const name of new Set([...READ_FIRST.filter((first) => names.includes(first)), ...names])) {
    yield record(COLLECTION, { name });
    counts[name] = 0;
    const cursor = database
      .collection(name)
      .find<Buffer>({ $and: [ownDocuments(name), WITHOUT_PACKED_DAYS[name] ?? {}] }, { raw: true });
    while (await cursor.hasNext()) {
      const documents = cursor.readBufferedDocuments();
      counts[name] += documents.length;
      yield Buffer.concat(documents.flatMap((document) => [documentTag, document]));
    }
  }
  yield record(END, {});
}

/** Copies what is Trailcast's. The file appears whole or not at all, and only its owner can read it. */
export async function writeBackup(database: Database, path: string): Promise<DocumentCounts> {
  const counts: DocumentCounts = {};
  try {
    await withDraft(path, async (draft, signal) => {
      const file = createWriteStream(draft, { mode: 0o600, flush: true });
      await pipeline(dump(database, counts), createGzip({ level: 1 }), file, { signal });
      await rename(draft, path);
    });
    return counts;
  } catch (error) {
    const { syscall, code } = error as NodeJS.ErrnoException;
    if (!syscall || isOutage(error)) throw error;
    const remedy =
      code === 'ENOSPC' ? 'its disk is full, so free some room' : 'check that its folder is writable';
    throw new UserError(`The backup could not be written to ${path} (${code}); ${remedy}.`);
  }
}

/** Hands over the file's records, about a megabyte at a time. */
function readEntries(path: string, take: (entries: Entry[]) => void | Promise<void>): Promise<void> {
  return pipeline(createReadStream(path), createGunzip({ chunkSize: BATCH_BYTES }), async (pieces) => {
    let rest = Buffer.alloc(0);
    for await (const piece of pieces as AsyncIterable<Buffer>) {
      rest = Buffer.concat([rest, piece]);
      const entries: Entry[] = [];
      while (rest.length >= FRAME_BYTES) {
        const end = 1 + rest.readUInt32LE(1);
        if (end <= FRAME_BYTES || end > MAX_RECORD_BYTES) throw new Error('unknown contents');
        if (end > rest.length) break;
        entries.push({ tag: rest[0], body: rest.subarray(1, end) });
        rest = rest.subarray(end);
      }
      if (entries.length > 0) await take(entries);
    }
  });
}

/** Reads the whole file, so that gzip's checksum has spoken before anything is changed. */
async function verify(path: string): Promise<void> {
  let header: Document | undefined;
  let lastTag: number | undefined;
  try {
    await readEntries(path, (entries) => {
      header ??= BSON.deserialize(entries[0].body);
      if (!header.trailcastBackup) throw new Error('unknown contents');
      lastTag = entries.at(-1)!.tag;
    });
    if (!header || lastTag !== END) throw new Error('it is cut short');
  } catch (error) {
    throw new UserError(`${path} cannot be read as a backup (${messageOf(error)}); nothing was changed.`);
  }
  if (header.trailcastBackup > FILE_FORMAT || header.format > MIGRATIONS.length) {
    throw new UserError(`${path} was written by a newer Trailcast; upgrade Trailcast to restore it.`);
  }
}

/** Fills a database that has no sites. Sites go in last, so a broken-off restore can simply be run again. */
export async function restoreBackup(database: Database, path: string): Promise<DocumentCounts> {
  if (await database.collection(SITES).findOne(ownDocuments(SITES))) {
    throw new UserError(
      'This database already has sites; restore into a new --data-dir or an empty database.',
    );
  }
  const foreign = await foreignCollections(database);
  if (foreign.length > 0) throw foreignDatabase(database, foreign);
  await verify(path);
  const counts: DocumentCounts = {};
  const sites: Document[] = [];
  let name = FORMAT_COLLECTION;
  let batch: Document[] = [];
  async function flush(): Promise<void> {
    if (batch.length > 0) await database.collection(name).insertMany(batch, { ordered: false });
    batch = [];
  }
  await readEntries(path, async (entries) => {
    for (const { tag, body } of entries) {
      if (tag === DOCUMENT) {
        // Unpromoted values keep their BSON types: a whole double does not come back an integer.
        const document = BSON.deserialize(body, { promoteValues: false, bsonRegExp: true });
        // Version 0.1.0 backed up whatever shared its database.
        if (!isOwnDocument(name, document)) continue;
        (name === SITES ? sites : batch).push(document);
        counts[name]++;
      } else if (tag === COLLECTION) {
        await flush();
        name = String(BSON.deserialize(body).name);
        if (!COLLECTIONS.has(name)) continue;
        counts[name] = 0;
        // Dropping the collection would lose its indexes and its sharding.
        await database.collection(name).deleteMany();
      }
    }
    await flush();
  });
  await database.collection(DAY_LEDGERS).deleteMany();
  if (sites.length > 0) await database.collection(SITES).insertMany(sites);
  await migrate(database);
  return counts;
}
