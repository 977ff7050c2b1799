import { expect, onTestFinished, test } from 'vitest';
import { binaryOptions } from '../../../cli/database.js';
import { holdLocalServer, localServerPid } from '../../../store/local/server.js';
import { addSite } from '../../../store/sites/index.js';
import { scratchFolder } from '../../helpers/cli.js';
import { freshDatabase, freshDatabaseUri } from '../../helpers/database.js';
import { startServe } from '../../helpers/service.js';
import { audit, sendView, startVisitors } from '../../helpers/visitors.js';
import { SHOP } from './shop.js';

/** Kills five times, each time in the midst of traffic. */
async function expectNoLoss(database, urls, kill) {
  await addSite(database, SHOP);
  const visitors = startVisitors(urls, SHOP, 32);
  onTestFinished(visitors.stop);
  for (let kills = 0; kills <= 5; kills++) {
    const enough = visitors.acknowledged.length + 200;
    await expect
      .poll(() => visitors.acknowledged.length, { timeout: 60_000, interval: 7 })
      .toBeGreaterThan(enough);
    if (kills < 5) await kill();
  }
  const { acknowledged } = await visitors.stop();
  expect(await audit(database, SHOP, acknowledged)).toEqual({ lost: [], doubled: [] });
}

test('kill -9 of the collector loses and doubles nothing', async () => {
  const env = { MONGODB_URI: freshDatabaseUri() };
  let serve = await startServe({ env });
  const urls = [serve.url];
  await expectNoLoss(await freshDatabase(env.MONGODB_URI), urls, async () => {
    expect(await serve.stop('SIGKILL')).toBe('SIGKILL');
    serve = await startServe({ env });
    urls[0] = serve.url;
  });
});

test('each answer waits for a sync of the journal', async () => {
  const mongod = await holdLocalServer({ ...binaryOptions(), dataDir: scratchFolder() });
  onTestFinished(() => mongod.release());
  const database = await freshDatabase(mongod.uri);
  await addSite(database, SHOP);
  const serve = await startServe({ env: { MONGODB_URI: mongod.uri } });
  const syncs = async () => (await database.admin().serverStatus()).wiredTiger.log['log sync operations'];
  const before = await syncs();
  // One at a time, so no two can share a sync unless the first was answered too soon.
  for (let view = 0; view < 500; view++) await sendView(serve.url, SHOP, 'visitor-one-session', `v${view}`);
  expect((await syncs()) - before).toBeGreaterThanOrEqual(500);
});

test('kill -9 of mongod loses and doubles nothing', { timeout: 240_000 }, async () => {
  const dataDir = scratchFolder();
  const mongod = await holdLocalServer({ ...binaryOptions(), dataDir });
  onTestFinished(() => mongod.release());
  const serve = await startServe({ env: { MONGODB_URI: mongod.uri } });
  const killed = new Set();
  await expectNoLoss(await freshDatabase(mongod.uri), [serve.url], async () => {
    const pid = await localServerPid(dataDir);
    expect(pid).toBeGreaterThan(0);
    process.kill(pid, 'SIGKILL');
    killed.add(pid);
  });
  expect(killed.size).toBe(5);
});
