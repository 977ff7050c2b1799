import { analyze, loadOutcomePredictor } from '#dist/analyzer/index.js';
import { expect, test } from 'vitest';
import { saveRealNames } from '../../../store/page-names/index.js';
import { writeSessions } from '../../../store/sessions/index.js';
import { addSite } from '../../../store/sites/index.js';
import { addToken } from '../../../store/tokens/index.js';
import { publish } from '../../helpers/analysis.js';
import { freshDatabase } from '../../helpers/database.js';
import { startServe } from '../../helpers/service.js';
import { SHOP_GOALS, shopVisits } from '../../helpers/shop-visits.js';

test('a live session’s id gets its chances from the latest run, with a token for its site', async () => {
  const [serve, analysis] = await Promise.all([
    startServe({ args: ['--no-jobs'] }),
    analyze({ sessions: shopVisits(300) }, { goals: SHOP_GOALS, workers: 0 }),
  ]);
  const database = await freshDatabase(serve.uri);
  for (const name of ['shop', 'blog'])
    await addSite(database, { name, origins: [`https://${name}.example`] });
  const { key } = await addToken(database, { name: 'help', site: 'shop' });
  const ask = async (id, { site = 'shop', token = key } = {}) => {
    const headers = { authorization: `Bearer ${token}` };
    const response = await fetch(`${serve.url}/api/v1/sites/${site}/sessions/${id}/outcomes`, { headers });
    return [response.status, await response.json()];
  };
  const time = Date.now() - 60_000;
  const sealed = '/:token\u001fseal';
  const visit = {
    source: 'newsletter',
    views: [
      { page: '/', time },
      { page: '/item', time: time + 2000 },
    ],
  };
  await writeSessions(database, 'shop', [
    { id: 'live', ...visit },
    { id: 'sealed', views: [{ page: sealed, time }] },
  ]);
  await writeSessions(database, 'blog', [{ id: 'reader', ...visit }]);
  await saveRealNames(database, 'shop', [[sealed, '/thanks']]);
  expect(await ask('live')).toEqual([404, { error: 'This site has no report yet.' }]);

  await publish(database, 'shop', analysis);
  expect(await ask('live')).toEqual([200, loadOutcomePredictor(analysis.model)(visit)]);
  const event = { session: 'live', time: Date.now(), event: 'add' };
  const body = JSON.stringify({ site: 'shop', sentAt: Date.now(), events: [event] });
  const [, before] = await ask('live');
  expect((await fetch(`${serve.url}/beacon`, { method: 'POST', body })).status).toBe(204);
  expect((await ask('live'))[1].goals.order).toBeGreaterThan(before.goals.order);
  expect(await ask('sealed')).toMatchObject([200, { goals: { order: 1 } }]);
  expect(await ask('reader')).toEqual([404, { error: expect.stringContaining('no such session') }]);
  expect((await ask('reader', { site: 'blog' }))[0]).toBe(403);
  expect((await ask('live', { token: 'none' }))[0]).toBe(401);
});
