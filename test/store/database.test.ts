import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { expect, onTestFinished, test } from 'vitest';
import { openDatabase } from '../../store/database.js';
import { migrate, MIGRATIONS, readFormat } from '../../store/migrations/index.js';
import { readModel, readPaths } from '../../store/runs/index.js';
import { freshDatabase, freshDatabaseUri } from '../helpers/database.js';

test('a new database gets the current format, however many open it at once', async () => {
  const uri = freshDatabaseUri();
  const databases = await Promise.all([freshDatabase(uri), freshDatabase(uri), freshDatabase(uri)]);
  expect(await readFormat(databases[0])).toBe(MIGRATIONS.length);
});

test('migrations run once and in order, and resume after one fails', async () => {
  const database = await freshDatabase();
  const ran = [];
  let broken = true;
  const steps = [
    ...MIGRATIONS,
    async () => ran.push('first'),
    async () => {
      if (broken) throw new Error('power cut');
      ran.push('second');
    },
  ];
  await expect(migrate(database, steps)).rejects.toThrow('power cut');
  expect(await readFormat(database)).toBe(MIGRATIONS.length + 1);
  broken = false;
  await migrate(database, steps);
  await migrate(database, steps);
  expect(ran).toEqual(['first', 'second']);
});

test('every migration is safe to repeat', async () => {
  const database = await freshDatabase();
  for (const step of MIGRATIONS) await step(database);
  expect(await readFormat(database)).toBe(MIGRATIONS.length);
});

test('a database in a newer format is refused', async () => {
  const uri = freshDatabaseUri();
  await migrate(await freshDatabase(uri), [...MIGRATIONS, async () => {}]);
  await expect(openDatabase(uri)).rejects.toThrow(/has format \d+, .* upgrade Trailcast/);
});

test.each([
  'postgres://me:hunter2@localhost/x',
  'mongodb://me:hunter2/3@localhost',
  'me:hunter2',
  'mongodb://me:hunter2@',
])('the malformed address %s is refused without being quoted', async (uri) => {
  const error = await openDatabase(uri).catch((thrown) => thrown);
  expect(error.message).toMatch(/^MONGODB_URI is not valid/);
  expect(error.stack).not.toContain('hunter2');
});

test.each([
  ['hangs up', (socket) => socket.destroy()],
  ['never speaks', (socket) => socket.resume()],
])(
  'a server that %s is given up on',
  async (_, behave) => {
    const server = createServer(behave).listen(0, '127.0.0.1');
    await once(server, 'listening');
    onTestFinished(() => void server.close());
    const opening = openDatabase(`mongodb://me:hunter2@127.0.0.1:${server.address().port}`, {
      connectLimit: 200,
    });
    await expect(opening).rejects.toThrow(/^MongoDB does not answer; [^\n]*MONGODB_URI\.$/);
  },
  15_000,
);

test('a wrong password is told apart from an absent server', async () => {
  const uri = freshDatabaseUri().replace('://', '://me:hunter2@');
  await expect(openDatabase(uri)).rejects.toThrow(/^MongoDB refused the login/);
});

test('a part in several chunks outlasts the move to one blob store, by several processes at once', async () => {
  const database = await freshDatabase();
  await database.dropDatabase();
  await migrate(database, MIGRATIONS.slice(0, 1));
  const model = randomBytes(9 * 2 ** 20);
  const run = { site: 'shop', attempt: 'a' };
  await database
    .collection('runs')
    .insertOne({ _id: 'r', ...run, partBytes: { model: model.length, paths: 7 } });
  for (let offset = 0; offset < model.length; offset += 4 * 2 ** 20) {
    await database
      .collection('runChunks')
      .insertOne({ ...run, part: 'model', offset, bytes: model.subarray(offset, offset + 4 * 2 ** 20) });
  }
  await Promise.all([migrate(database), migrate(database), migrate(database)]);
  expect(model.equals(await readModel(database, 'r'))).toBe(true);
  expect(await readPaths(database, 'r')).toBeUndefined();
});
