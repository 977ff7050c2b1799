import { execFile, spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';
import { connectDatabase } from '../../cli/database.js';
import { localServerPid } from '../../store/local/server.js';
import { HEARTBEAT, whileAnswering } from '../../store/silence.js';
import { addSite, listSites } from '../../store/sites/index.js';
import { SECOND } from '../../support/time.js';
import { CLI, scratchFolder, trailcast } from '../helpers/cli.js';
import { logIn } from '../helpers/dashboard.js';
import { freshDatabase } from '../helpers/database.js';
import { startCommand, startServe } from '../helpers/service.js';

const shop = { name: 'shop', origins: ['https://shop.example'] };
const PATIENTLY = { timeout: 60_000 };

test('a frozen mongod ends requests and commands with a sentence, and the service outlasts it', async () => {
  const env = { TRAILCAST_DATA_DIR: scratchFolder() };
  const serve = await startServe({ env });
  const worker = await startCommand(['worker'], /waiting for jobs/, env);
  const owner = await logIn(serve);
  const connection = await connectDatabase({ dataDir: env.TRAILCAST_DATA_DIR });
  onTestFinished(() => connection.close());
  await addSite(connection.database, shop);
  const next = (site) => owner.get(`/api/next?site=${site}&page=/`);
  await next('shop');

  // A mongod that answers, however slowly, is waited for.
  const [slow, limit] = [await freshDatabase(), 3 * HEARTBEAT];
  await addSite(slow, shop);
  const $where = `sleep(${limit + 2 * SECOND}) || true`;
  const slowRead = whileAnswering(slow, () => slow.collection('sites').findOne({ $where }), limit);

  const pid = await localServerPid(env.TRAILCAST_DATA_DIR);
  process.kill(pid, 'SIGSTOP');
  const frozenAt = Date.now();
  try {
    const underWay = connection.attend(() => listSites(connection.database)).catch((error) => error.message);
    const starting = trailcast(['site', 'list'], { env });
    for (const response of await Promise.all([
      next('other'),
      ...['/', '/api/v1/sites', '/metrics'].map((path) => owner.get(path)),
    ]))
      expect([response.status, await response.text()]).toEqual([
        503,
        expect.stringContaining('MongoDB does not answer'),
      ]);
    expect(Date.now() - frozenAt).toBeLessThan(15 * SECOND);
    expect(await underWay).toContain(`kill -9 ${pid}`);
    expect(await starting).toMatchObject({ code: 1, stderr: `error: ${await underWay}\n` });
    expect(Date.now() - frozenAt).toBeLessThan(35 * SECOND);
    expect((await next('shop')).status).toBe(200);
  } finally {
    process.kill(pid, 'SIGCONT');
  }
  expect(await slowRead).toMatchObject({ _id: 'shop' });
  await expect.poll(async () => (await owner.get('/')).status, PATIENTLY).toBe(200);
  expect([await worker.stop(), await serve.stop()]).toEqual([0, 0]);
});

test('an import whose mongod is killed says so, and can be run again', async () => {
  const env = { TRAILCAST_DATA_DIR: scratchFolder() };
  const connection = await connectDatabase({ dataDir: env.TRAILCAST_DATA_DIR });
  onTestFinished(() => connection.close());
  await addSite(connection.database, shop);
  const sessions = connection.database.collection('sessions');
  const file = join(scratchFolder(), 'visits.csv');
  const rows = Array.from(
    { length: 60_000 },
    (_, n) => `s${n},${new Date(1.7e12 + n * SECOND).toISOString()},/p${n % 50}`,
  );
  writeFileSync(file, `session,time,url\n${rows.join('\n')}`);

  const importing = trailcast(['import', file, '--site', 'shop'], { env });
  await expect.poll(() => sessions.findOne(), { ...PATIENTLY, interval: 5 }).not.toBeNull();
  // An import outlives a kill between two writes, so one is held up.
  const admin = connection.database.admin();
  await admin.command({ fsync: 1, lock: true });
  const heldWrites = async () => (await admin.command({ currentOp: 1, op: 'insert' })).inprog.length;
  await expect.poll(heldWrites, PATIENTLY).toBeGreaterThan(0);
  process.kill(await localServerPid(env.TRAILCAST_DATA_DIR), 'SIGKILL');
  expect(await importing).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/^error: .*MongoDB.* run the command again.*\n$/),
  });
  expect(await trailcast(['import', file, '--site', 'shop'], { env })).toMatchObject({ code: 0 });
  expect(await sessions.countDocuments()).toBe(rows.length);
});

test('a write that is cut while it is being sent gets the same sentence', async () => {
  const dataDir = scratchFolder();
  const connection = await connectDatabase({ dataDir });
  onTestFinished(() => connection.close());
  const pid = await localServerPid(dataDir);
  process.kill(pid, 'SIGSTOP');
  setTimeout(() => process.kill(pid, 'SIGKILL'), 500);
  const write = () => connection.database.collection('intake').insertMany([{ bytes: Buffer.alloc(2 ** 23) }]);
  await expect(connection.attend(write)).rejects.toMatchObject({
    message: expect.stringMatching(/^MongoDB went away/),
    cause: { message: expect.stringMatching(/EPIPE|ECONNRESET/) },
  });
});

const mayMount = spawnSync('unshare', ['-rm', 'mount', '-t', 'tmpfs', 'disk', '/tmp']).status === 0;

test.runIf(mayMount).each([
  ['40k', /^error: The disk that holds \S+ is too full for MongoDB; free 1 GB/],
  ['450m', /^error: MongoDB's disk has too little room; see that 1 GB is free/],
])('a disk of %s gets a plain sentence', async (size, sentence) => {
  const onSmallDisk = `mount -t tmpfs -o size=${size} disk "$0" && exec "$@" --data-dir "$0"`;
  const command = [
    '-rm',
    'sh',
    '-c',
    onSmallDisk,
    scratchFolder(),
    process.execPath,
    CLI,
    'token',
    'add',
    'x',
  ];
  await expect(promisify(execFile)('unshare', command)).rejects.toMatchObject({
    stderr: expect.stringMatching(sentence),
  });
});
