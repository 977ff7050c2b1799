import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { withDatabase } from '../../cli/database.js';
import { localServerPid } from '../../store/local/server.js';
import { claimNow, failRun } from '../../store/runs/queue.js';
import { addSite } from '../../store/sites/index.js';
import { scratchFolder, trailcast } from '../helpers/cli.js';
import { freshDatabase, freshDatabaseUri } from '../helpers/database.js';
import { processesWith } from '../helpers/processes.js';
import { startCommand, startServe } from '../helpers/service.js';
import { audit, sendView, startVisitors } from '../helpers/visitors.js';

const shop = { name: 'shop', origins: ['http://127.0.0.1:9'] };
const PATIENTLY = { timeout: 60_000 };
const NOTHING_WRONG = { lost: [], doubled: [] };

async function serveWithVisitors() {
  const dataDir = scratchFolder();
  const env = { TRAILCAST_DATA_DIR: dataDir };
  const serve = await startServe({ env });
  const added = await trailcast(['site', 'add', 'shop', '--origin', shop.origins[0]], { env });
  expect(added.stdout).toContain(`src="${serve.url}/tracker.js?site=`);
  const visitors = startVisitors([serve.url], shop);
  onTestFinished(() => visitors.stop());
  await expect.poll(() => visitors.acknowledged.length, PATIENTLY).toBeGreaterThan(100);
  const check = async () => {
    const { acknowledged } = await visitors.stop();
    return withDatabase({ dataDir }, (database) => audit(database, shop, acknowledged));
  };
  return { dataDir, env, serve, visitors, check };
}

test('kill -9 loses nothing and leaves no mongod', async () => {
  const { dataDir, serve, check } = await serveWithVisitors();
  expect(processesWith(dataDir)).toHaveLength(1);
  await serve.stop('SIGKILL');
  await expect.poll(() => processesWith(dataDir), PATIENTLY).toEqual([]);
  expect(await check()).toEqual(NOTHING_WRONG);
});

test('a restart straight after kill -9 carries on, and SIGTERM ends it all', async () => {
  const { dataDir, env, serve, visitors, check } = await serveWithVisitors();
  await serve.stop('SIGKILL');
  const again = await startServe({ env, args: ['--port', new URL(serve.url).port] });
  const before = visitors.acknowledged.length;
  await expect.poll(() => visitors.acknowledged.length, PATIENTLY).toBeGreaterThan(before + 100);
  expect(await again.stop()).toBe(0);
  expect(processesWith(dataDir)).toEqual([]);
  expect(await check()).toEqual(NOTHING_WRONG);
});

test('mongod stays for a worker when serve is killed, and goes when the worker is', async () => {
  const dataDir = scratchFolder();
  const env = { TRAILCAST_DATA_DIR: dataDir };
  const serve = await startServe({ env });
  const worker = await startCommand(['worker'], /waiting for jobs/, env);
  const pid = await localServerPid(dataDir);
  await serve.stop('SIGKILL');
  expect(await trailcast(['site', 'list'], { env })).toMatchObject({ code: 0 });
  expect(await localServerPid(dataDir)).toBe(pid);
  await worker.stop('SIGKILL');
  await expect.poll(() => processesWith(dataDir), PATIENTLY).toEqual([]);
});

test('a busy port is refused before anything is started', async () => {
  const { url } = await startServe();
  const { hostname, port } = new URL(url);
  expect(hostname).toBe('127.0.0.1');
  const dataDir = join(scratchFolder(), 'data');
  expect(await trailcast(['serve', '--port', port, '--data-dir', dataDir])).toEqual({
    code: 1,
    stdout: '',
    stderr: `error: Port ${port} is in use; stop what uses it, or choose another with --port.\n`,
  });
  expect(existsSync(dataDir)).toBe(false);
});

test('an absent MongoDB gets one sentence, without the password', async () => {
  const socket = encodeURIComponent(join(scratchFolder(), 'absent.sock'));
  const env = { MONGODB_URI: `mongodb://me:hunter2@${socket}` };
  const { code, stderr } = await trailcast(['serve', '--port', '0'], { env });
  expect(code).toBe(1);
  expect(stderr).toMatch(/^error: MongoDB does not answer[^\n]*\n$/);
  expect(stderr).not.toContain('hunter2');
});

test('metrics need a token, and count events and runs', async () => {
  const env = { MONGODB_URI: freshDatabaseUri() };
  const database = await freshDatabase(env.MONGODB_URI);
  await addSite(database, shop);
  await failRun(
    database,
    await claimNow(database, { site: 'shop', trigger: 'manual', startedAt: new Date() }),
    'No.',
  );
  const { url } = await startServe({ env });
  await sendView(url, shop, 'visitor-one-session');
  await sendView(url, { ...shop, name: 'absent' }, 'visitor-two-session');
  expect((await fetch(`${url}/metrics`)).status).toBe(401);

  const token = (await trailcast(['token', 'add', 'prometheus'], { env })).stdout.trim();
  const response = await fetch(`${url}/metrics`, { headers: { authorization: `Bearer ${token}` } });
  const lines = (await response.text()).split('\n');
  expect(lines).toContain('trailcast_events_stored_total 1');
  expect(lines).toContain('trailcast_events_dropped_total{reason="unknown-site"} 1');
  expect(lines).toContain('trailcast_last_run_failed{site="shop"} 1');
  expect(lines).toContainEqual(expect.stringMatching(/^process_resident_memory_bytes \d+/));
});
