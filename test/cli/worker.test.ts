import { expect, onTestFinished, test } from 'vitest';
import { isRunQueued, latestRun, listRuns } from '../../store/runs/index.js';
import { requestRun } from '../../store/runs/queue.js';
import { DAY } from '../../support/time.js';
import { freshDatabase, freshDatabaseUri } from '../helpers/database.js';
import { processesWith } from '../helpers/processes.js';
import { addSampleSite } from '../helpers/sample.js';
import { startServe, startWorker } from '../helpers/service.js';
import { audit, startVisitors } from '../helpers/visitors.js';

const PATIENTLY = { timeout: 90_000, interval: 100 };
const daysAgo = (days) => new Date(Date.now() - days * DAY);
const jobsOf = ({ pid }) => processesWith('nightly/process.js').filter(({ parent }) => parent === pid);
const logOf = (command) =>
  command
    .stderr()
    .split('\n')
    .filter((line) => line.startsWith('{'))
    .map((line) => JSON.parse(line));

/** Half a day from now, so that no further night falls due while a test runs. */
const settings = { nightlyAt: new Date(Date.now() + DAY / 2).toISOString().slice(11, 16) };

function shut(gate) {
  let open;
  gate.open = new Promise((resolve) => (open = resolve));
  return open;
}

test('serve makes up a missed night once, and keeps collecting while it runs', async () => {
  const uri = freshDatabaseUri();
  const database = await freshDatabase(uri);
  const { site, gate } = await addSampleSite(database, {
    addedAt: daysAgo(3),
    settings,
    sessions: 3000,
    end: Date.now() - DAY,
  });
  const open = shut(gate);
  const serve = await startServe({ env: { MONGODB_URI: uri }, args: ['--rate-limit', '0'] });
  const visitors = startVisitors([serve.url], site);
  onTestFinished(() => visitors.stop());
  await expect.poll(() => jobsOf(serve), PATIENTLY).toHaveLength(1);
  const before = visitors.acknowledged.length;
  open();
  await expect.poll(() => latestRun(database, site.name), PATIENTLY).toBeDefined();
  const { acknowledged, refusals } = await visitors.stop();
  expect(acknowledged.length).toBeGreaterThan(before);
  expect({ refusals, ...(await audit(database, site, acknowledged)) }).toEqual({
    refusals: 0,
    lost: [],
    doubled: [],
  });
  await serve.stop();
  expect(logOf(serve)).toContainEqual(
    expect.objectContaining({ msg: 'run ended', site: site.name, outcome: 'published' }),
  );

  await (await startWorker(uri)).stop();
  expect(await isRunQueued(database, site.name)).toBe(false);
  expect(await listRuns(database, site.name)).toMatchObject([{ trigger: 'schedule', outcome: 'published' }]);
});

test("sites spread over workers, and a killed worker's job is taken over", async () => {
  const uri = freshDatabaseUri();
  const database = await freshDatabase(uri);
  const sites = await Promise.all(
    ['a', 'b'].map((name) => addSampleSite(database, { name, addedAt: daysAgo(1), settings, sessions: 50 })),
  );
  const opens = sites.map(({ gate }) => shut(gate));
  const [victim, survivor] = await Promise.all([startWorker(uri), startWorker(uri)]);
  await expect
    .poll(() => [victim, survivor].map((worker) => jobsOf(worker).length), PATIENTLY)
    .toEqual([1, 1]);
  const [orphan] = jobsOf(victim);
  await victim.stop('SIGKILL');
  await expect
    .poll(() => processesWith('nightly/process.js').some(({ pid }) => pid === orphan.pid), PATIENTLY)
    .toBe(false);
  for (const open of opens) open();
  for (const { site } of sites) {
    await expect.poll(() => latestRun(database, site.name), PATIENTLY).toBeDefined();
    expect(await listRuns(database, site.name)).toHaveLength(1);
  }
});

test('a worker that is told to stop hands its run back at once', async () => {
  const uri = freshDatabaseUri();
  const database = await freshDatabase(uri);
  const { site, gate } = await addSampleSite(database, { settings, sessions: 50 });
  shut(gate);
  await requestRun(database, site.name);
  const worker = await startWorker(uri);
  await expect.poll(() => gate.requests, PATIENTLY).toBeGreaterThan(0);
  expect(await worker.stop()).toBe(0);
  expect(await isRunQueued(database, site.name)).toBe(true);
});
