import { gunzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { runNightly } from '../../analyzer/nightly/index.js';
import { allBlobs, readBlob } from '../../store/blobs/index.js';
import { writeSessions } from '../../store/sessions/bulk.js';
import { HOUR } from '../../support/time.js';
import { trailcast } from '../helpers/cli.js';
import { logIn } from '../helpers/dashboard.js';
import { freshDatabase, freshDatabaseUri } from '../helpers/database.js';
import { addSampleSite } from '../helpers/sample.js';
import { startServe } from '../helpers/service.js';

test('an erased session is gone from all that can be queried, in every run', async () => {
  const env = { MONGODB_URI: freshDatabaseUri() };
  const database = await freshDatabase(env.MONGODB_URI);
  const settings = { simulated: true };
  const { site } = await addSampleSite(database, { sessions: 30, end: Date.now() - HOUR, settings });
  const views = ['/', '/patients/marlowe', '/', '/patients/marlowe'].map((page, step) => ({
    page,
    time: Date.now() - HOUR + step,
    ...(step % 2 && { title: 'Record of Marlowe' }),
  }));
  await writeSessions(database, site.name, [
    {
      id: 'mine',
      source: 'marlowe.example',
      campaign: 'marlowe-letter',
      events: [{ name: 'marlowe_purchase', time: Date.now() - HOUR + 5, value: 5, id: 'marlowe-1' }],
      views: [...views, { page: '/marlowe-x', notFound: true, time: Date.now() - HOUR + 9 }],
    },
  ]);
  const runs = [
    await runNightly(database, site, { workers: 0 }),
    await runNightly(database, site, { workers: 0 }),
  ];
  const owner = await logIn(await startServe({ env, args: ['--no-jobs'] }));
  const ask = (run, query) => owner.get(`/api/v1/sites/sample/runs/${run}/${query}`);
  const QUERIES = ['report', 'explore?rows=1000', 'predict?page=/&top=1000', 'tables/broken-links.csv'];
  const answersOf = (run) => Promise.all(QUERIES.map(async (query) => (await ask(run, query)).text()));
  for (const { id } of runs) for (const answer of await answersOf(id)) expect(answer).toContain('marlowe');

  expect(await trailcast(['erase', '--site', 'sample', '--session', 'mine'], { env })).toMatchObject({
    code: 0,
    stdout: 'Erased 1 session.\n',
  });

  for (const run of ['latest', ...runs.map(({ id }) => id)])
    expect((await answersOf(run)).join()).not.toMatch(/marlowe/i);
  expect((await (await ask('latest', 'explore')).json()).sessions).toBe(30);
  expect((await ask('latest', 'predict?page=/')).status).toBe(200);
  expect((await (await ask(runs[0].id, 'report')).json()).data.sessions).toBe(31);
  expect((await owner.get(`/sites/sample/runs/${runs[0].id}`)).status).toBe(200);
  for (const path of await allBlobs(database, '')) {
    const bytes = Buffer.from(await readBlob(database, path));
    expect(
      (bytes[0] === 0x1f && bytes[1] === 0x8b ? gunzipSync(bytes) : bytes).toString('latin1'),
    ).not.toMatch(/marlowe/i);
  }
});
