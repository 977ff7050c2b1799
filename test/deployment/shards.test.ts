import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { runNightly } from '../../analyzer/nightly/index.js';
import { readReport } from '../../store/runs/index.js';
import { countSessions, SESSIONS, SESSIONS_SHARD_KEY } from '../../store/sessions/index.js';
import { addSite } from '../../store/sites/index.js';
import { scratchFolder, trailcast } from '../helpers/cli.js';
import { freshDatabase } from '../helpers/database.js';
import { startServe } from '../helpers/service.js';
import { audit, startVisitors } from '../helpers/visitors.js';
import { PATIENTLY, startReplicaSet, startServer } from './servers.js';

test("one site's writes spread over two shards, and the job and a backup see them all", async () => {
  const [config, ...shards] = await Promise.all([
    startReplicaSet('config', 1, ['--configsvr']),
    startReplicaSet('shard0', 1, ['--shardsvr']),
    startReplicaSet('shard1', 1, ['--shardsvr']),
  ]);
  const router = await startServer('mongos', ['--configdb', `config/${config.hosts}`]);
  for (const [index, { hosts }] of shards.entries())
    await router.command({ addShard: `shard${index}/${hosts}` });
  const env = { MONGODB_URI: `mongodb://${router.host}/trailcast` };
  const database = await freshDatabase(env.MONGODB_URI);
  // The steps that docs/scaling.md gives.
  await database.collection(SESSIONS).createIndex(SESSIONS_SHARD_KEY);
  await router.command({ shardCollection: `trailcast.${SESSIONS}`, key: SESSIONS_SHARD_KEY });

  const site = await addSite(database, { name: 'busy', origins: ['https://busy.example'] });
  const { url } = await startServe({ env, args: ['--no-jobs', '--rate-limit', '0'] });
  const visitors = startVisitors([url], site, 32);
  onTestFinished(() => visitors.stop());
  await expect.poll(() => visitors.acknowledged.length, PATIENTLY).toBeGreaterThan(5000);
  const { acknowledged, refusals } = await visitors.stop();
  expect({ refusals, ...(await audit(database, site, acknowledged)) }).toEqual({
    refusals: 0,
    lost: [],
    doubled: [],
  });

  const total = await countSessions(database, site.name);
  const held = await Promise.all(
    shards.map(({ primary }) => primary.client.db('trailcast').collection(SESSIONS).countDocuments()),
  );
  console.info(`${acknowledged.length} acknowledged; sessions by shard: ${held.join(' and ')}`);
  expect(held[0] + held[1]).toBe(total);
  expect(Math.min(...held)).toBeGreaterThan(0.4 * total);

  const run = await runNightly(database, site, { crawl: false });
  expect((await readReport(database, run.id)).data).toMatchObject({
    sessions: total,
    views: acknowledged.length,
  });

  const file = join(scratchFolder(), 'all.backup');
  const copy = `mongodb://${router.host}/copy`;
  expect(await trailcast(['backup', file], { env })).toMatchObject({ code: 0 });
  expect(await trailcast(['restore', file], { env: { MONGODB_URI: copy } })).toMatchObject({ code: 0 });
  expect(await countSessions(await freshDatabase(copy), site.name)).toBe(total);
});
