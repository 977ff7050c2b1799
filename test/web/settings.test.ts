import { expect, test } from 'vitest';
import { runNightly } from '../../analyzer/nightly/index.js';
import { DEFAULT_END } from '../../demo/index.js';
import { readReport } from '../../store/runs/index.js';
import { writeSessions } from '../../store/sessions/bulk.js';
import { addSite, findSite } from '../../store/sites/index.js';
import { toTexts } from '../../web/dashboard/pages/settings-edit.js';
import { logIn } from '../helpers/dashboard.js';
import { freshDatabase } from '../helpers/database.js';
import { visitsOf } from '../helpers/goals.js';
import { startServe } from '../helpers/service.js';
import { sessionsOver } from '../helpers/sessions.js';

test('the settings show which known pages a pattern matches', async () => {
  const serve = await startServe({ args: ['--no-jobs'] });
  const database = await freshDatabase(serve.uri);
  await addSite(database, {
    name: 'shop',
    origins: ['https://shop.example'],
    excludePaths: ['/admin/*, /typo'],
  });
  await writeSessions(database, 'shop', sessionsOver([['/', '/admin/a', '/admin/b']]));
  const text = (await (await logIn(serve)).text('/sites/shop/settings')).replace(/<[^>]*>/g, '');
  expect(text).toContain('/admin/* matches 2 known pages: /admin/a, /admin/b.');
  expect(text).toContain('/typo matches no page');
});

test('the settings show the sections that were found, and saved ones replace them', async () => {
  const serve = await startServe({ args: ['--no-jobs'] });
  const database = await freshDatabase(serve.uri);
  const site = await addSite(database, { name: 'shop', origins: ['https://shop.example'], simulated: true });
  await writeSessions(database, 'shop', visitsOf([3, '/ /help/a /help/b /help/c /help/d /cart /pay']));
  const owner = await logIn(serve);
  const pageAfterRun = async (now) => {
    await runNightly(database, await findSite(database, 'shop'), { now, workers: 0 });
    return (await owner.text('/sites/shop/settings')).replace(/<[^>]*>/g, '');
  };
  expect(await pageAfterRun(DEFAULT_END)).toMatch(/found these.*\/help\/\* had 4 pages and 3 visits/s);

  const save = (sections) => owner.post('/sites/shop/settings', { ...toTexts(site), sections });
  expect(await (await save('help')).text()).toContain('give a path pattern');
  expect((await save('/help/a\r\n/help/*')).status).toBe(303);
  const page = await pageAfterRun(DEFAULT_END + 1);
  expect(page).toContain('/help/* had 3 pages');
  expect(page).not.toContain('found these');
});

test('the settings offer the guessed goal, and a goal that is saved covers the past', async () => {
  const serve = await startServe({ args: ['--no-jobs'] });
  const database = await freshDatabase(serve.uri);
  const site = await addSite(database, { name: 'shop', origins: ['https://shop.example'], simulated: true });
  await writeSessions(database, 'shop', visitsOf([5, '/ /cart purchase=20'], [7, '/ /cart /contact']));
  const goalsAfterRun = async () => {
    const { id } = await runNightly(database, await findSite(database, 'shop'), {
      now: DEFAULT_END,
      crawl: false,
      workers: 0,
    });
    return (await readReport(database, id)).goals;
  };
  expect(await goalsAfterRun()).toMatchObject([{ guessed: true, reached: 5, value: 100 }]);
  const owner = await logIn(serve);
  expect(await owner.text('/sites/shop/settings')).toContain('purchase=event:purchase');

  const save = (goals) => owner.post('/sites/shop/settings', { ...toTexts(site), goals });
  expect(await (await save('lead=contact')).text()).toContain('is neither a page');
  expect((await save('lead = /cart > /contact\r\nsale=event:purchase')).status).toBe(303);
  expect(await goalsAfterRun()).toMatchObject([
    { name: 'lead', guessed: false, reached: 7, funnel: [{ step: '/cart', visits: 12, lost: 5 }] },
    { name: 'sale', reached: 5 },
  ]);
});
