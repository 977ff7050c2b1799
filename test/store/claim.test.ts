import { BSON, MongoClient } from 'mongodb';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import { expect, onTestFinished, test } from 'vitest';
import { restoreBackup } from '../../store/backup.js';
import { collectionNames, COLLECTIONS, foreignCollections } from '../../store/collections.js';
import { openDatabase } from '../../store/database.js';
import { migrate, MIGRATIONS, readFormat } from '../../store/migrations/index.js';
import { addSite, listSites, removeSite } from '../../store/sites/index.js';
import { scratchFolder, trailcast } from '../helpers/cli.js';
import { freshDatabase, freshDatabaseUri } from '../helpers/database.js';

const BACKUP = join(import.meta.dirname, '../fixtures/format-1/database.backup');
const REFUSAL = "holds another program's data";

/** A database that Trailcast has not opened. */
function untouched() {
  const uri = freshDatabaseUri();
  const client = new MongoClient(uri);
  onTestFinished(() => client.close());
  return { uri, env: { MONGODB_URI: uri, TRAILCAST_PORT: '0' }, database: client.db() };
}

async function addOtherProgram(database) {
  await database.collection('users').insertOne({ password: 'theirs-1' });
  await database.collection('sessions').insertOne({ session: 'theirs-2', expires: new Date() });
}

const markAsFirstVersionDid = (database) => migrate(database, MIGRATIONS.slice(0, 1));
const digests = async (database) => (await database.command({ dbHash: 1 })).collections;

test("every command refuses another program's database, and writes nothing", async () => {
  const { env, database } = untouched();
  await addOtherProgram(database);
  const [before, folder] = [await digests(database), scratchFolder()];
  for (const args of [
    ['site', 'list'],
    ['backup', join(folder, 'b')],
    ['restore', BACKUP],
    ['serve'],
    ['worker'],
  ])
    expect(await trailcast(args, { env })).toMatchObject({
      code: 1,
      stderr: expect.stringContaining(REFUSAL),
    });
  expect(await digests(database)).toEqual(before);
  expect(readdirSync(folder)).toEqual([]);
});

test.each([
  [
    'only a collection with a name of ours',
    (database) => database.collection('sessions').insertOne({ a: 1 }),
  ],
  ['documents that look like ours', (database) => database.collection('address').insertOne({ url: 'a' })],
  ['an empty collection', (database) => database.createCollection('users')],
  ['no sessions yet', (database) => database.createCollection('sessions')],
  ['a collection named format', (database) => database.collection('format').insertOne({ paper: 'A4' })],
  ['the mark of 0.1.0', (database) => addOtherProgram(database).then(() => markAsFirstVersionDid(database))],
])('a foreign database with %s is refused', async (_, fill) => {
  const { uri, database } = untouched();
  await fill(database);
  const before = await digests(database);
  await expect(openDatabase(uri)).rejects.toThrow(REFUSAL);
  expect(await digests(database)).toEqual(before);
});

test.each([
  ['first migration', (database) => MIGRATIONS[0](database)],
  [
    'restore',
    async (database) => {
      await restoreBackup(database, BACKUP);
      await Promise.all(['format', 'sites'].map((name) => database.collection(name).deleteMany()));
    },
  ],
])('a database whose %s was broken off opens, and can be restored into', async (_, breakOff) => {
  const { uri, database } = untouched();
  await breakOff(database);
  await Promise.all([freshDatabase(uri), freshDatabase(uri), freshDatabase(uri)]);
  expect(await readFormat(database)).toBe(MIGRATIONS.length);
  await restoreBackup(database, BACKUP);
  expect(await listSites(database)).toHaveLength(1);
});

test("a database that 0.1.0 came to share keeps working, and the other program's data is left alone", async () => {
  const { env, database } = untouched();
  await addOtherProgram(database);
  await markAsFirstVersionDid(database);
  await addSite(database, { name: 'shop', origins: ['https://shop.example'] });
  const file = join(scratchFolder(), 'b');
  const { stdout, stderr } = await trailcast(['backup', file], { env });
  expect(stdout).toContain('Saved 1 site, 0 sessions');
  expect(stderr).toContain('sessions, users');
  expect(gunzipSync(readFileSync(file)).toString()).not.toMatch(/theirs|users/);

  await removeSite(database, 'shop');
  const before = await digests(database);
  await expect(restoreBackup(database, file)).rejects.toThrow(REFUSAL);
  expect(await digests(database)).toEqual(before);
});

test('what an old backup took from another program is not restored', async () => {
  const records = [
    ['T', { trailcastBackup: 1, format: 1 }],
    ['C', { name: 'users' }],
    ['D', { password: 'theirs' }],
    ['C', { name: 'sessions' }],
    ['D', { session: 'theirs' }],
    ['E', {}],
  ].flatMap(([tag, body]) => [Buffer.from(tag), BSON.serialize(body)]);
  const [file, database] = [join(scratchFolder(), 'b'), await freshDatabase()];
  writeFileSync(file, gzipSync(Buffer.concat(records)));
  expect(await restoreBackup(database, file)).toEqual({ sessions: 0 });
  expect(await foreignCollections(database)).toEqual([]);
});

test('the list of collections has every one that store/ uses', async () => {
  const store = join(import.meta.dirname, '../../store');
  const files = readdirSync(store, { recursive: true, encoding: 'utf8' }).filter((file) =>
    file.endsWith('.ts'),
  );
  const code = files.map((file) => readFileSync(join(store, file), 'utf8')).join('\n');
  // A name is a literal or a constant. One that is neither fails here too, as itself.
  const valueOf = (text) => {
    if (/^['`]/.test(text)) return text.slice(1, -1).replace(/\$\{(\w+)\}/g, (_, name) => valueOf(name));
    const definition = new RegExp(`const ${text} = (['\`].*['\`]);`).exec(code);
    return definition ? valueOf(definition[1]) : text;
  };
  const used = [...code.matchAll(/\.collection(?:<[^(]*>)?\(\s*([^a-z\s][^,)\s]*)/g)].map(([, text]) =>
    valueOf(text),
  );
  expect(used).toEqual(expect.arrayContaining(['sessions', 'blobs.files', 'blobs.chunks', 'webhookSecrets']));
  const migrated = await collectionNames(await freshDatabase());
  expect([...used, ...migrated].filter((name) => !COLLECTIONS.has(name))).toEqual([]);
});
