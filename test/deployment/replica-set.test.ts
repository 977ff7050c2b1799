import { expect, onTestFinished, test } from 'vitest';
import { latestRun, listRuns } from '../../store/runs/index.js';
import { requestRun } from '../../store/runs/queue.js';
import { freshDatabase } from '../helpers/database.js';
import { addSampleSite } from '../helpers/sample.js';
import { startServe, startWorker } from '../helpers/service.js';
import { audit, startVisitors } from '../helpers/visitors.js';
import { PATIENTLY, startReplicaSet } from './servers.js';

test('killing the primary under load loses no acknowledged event, and the run in progress is published', async () => {
  const { hosts, primary } = await startReplicaSet('set', 3);
  const uri = `mongodb://${hosts}/trailcast?replicaSet=set`;
  const database = await freshDatabase(uri);
  const { site, gate } = await addSampleSite(database);
  const collector = () => startServe({ env: { MONGODB_URI: uri }, args: ['--no-jobs', '--rate-limit', '0'] });
  const urls = [(await collector()).url, (await collector()).url];
  await startWorker(uri);

  let open;
  gate.open = new Promise((resolve) => (open = resolve));
  const visitors = startVisitors(urls, site, 32);
  onTestFinished(() => visitors.stop());
  await requestRun(database, site.name);
  await expect.poll(() => gate.requests > 0 && visitors.acknowledged.length > 2000, PATIENTLY).toBe(true);
  await primary.kill();
  const [before, killedAt] = [visitors.acknowledged.length, Date.now()];
  open();
  await expect.poll(() => visitors.acknowledged.length, PATIENTLY).toBeGreaterThan(before + 100);
  const pause = Date.now() - killedAt;
  await expect.poll(() => visitors.acknowledged.length, PATIENTLY).toBeGreaterThan(before + 2000);
  const { acknowledged, refusals } = await visitors.stop();
  console.info(
    `${acknowledged.length} acknowledged, ${refusals} refused and sent again, back after ${pause} ms`,
  );

  expect(await audit(database, site, acknowledged)).toEqual({ lost: [], doubled: [] });
  await expect.poll(() => latestRun(database, site.name), PATIENTLY).toBeDefined();
  expect(await listRuns(database, site.name)).toMatchObject([{ outcome: 'published' }]);
});
