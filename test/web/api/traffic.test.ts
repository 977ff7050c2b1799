import { parse } from 'csv-parse/sync';
import { expect, test } from 'vitest';
import { writeSessions } from '../../../store/sessions/index.js';
import { addSite } from '../../../store/sites/index.js';
import { addToken } from '../../../store/tokens/index.js';
import { DAY } from '../../../support/time.js';
import { postBeacon } from '../../helpers/collector.js';
import { logIn } from '../../helpers/dashboard.js';
import { freshDatabase } from '../../helpers/database.js';
import { startServe } from '../../helpers/service.js';
import { sessionsOver } from '../../helpers/sessions.js';
import { SHOP_GOALS, shopVisits } from '../../helpers/shop-visits.js';

test('traffic, paths and funnels come for any dates, before any run and up to this moment', async () => {
  const serve = await startServe({ args: ['--no-jobs', '--trust-proxy', '1'] });
  const database = await freshDatabase(serve.uri);
  for (const name of ['shop', 'blog'])
    await addSite(database, { name, origins: [`https://${name}.example`], goals: SHOP_GOALS });
  const { key } = await addToken(database, { name: 'reports', site: 'shop' });
  const get = (path, site = 'shop') =>
    fetch(`${serve.url}/api/v1/sites/${site}/${path}`, { headers: { authorization: `Bearer ${key}` } });
  const json = async (path) => (await get(path)).json();
  expect(await json('traffic')).toMatchObject({ visits: 0, views: 0, onePageShare: null, rows: [] });
  expect((await get('traffic', 'blog')).status).toBe(403);

  // 288 of them fall on each day.
  const all = shopVisits(600);
  await writeSessions(database, 'shop', all);
  const readers = all.slice(288, 576).filter(({ source }) => source);
  const seeing = (page) => readers.filter(({ views }) => views.some((view) => view.page === page)).length;
  const filter = 'from=2026-01-06&to=2026-01-06&source=newsletter';
  const traffic = await json(`traffic?${filter}&by=page&limit=3`);
  expect(traffic).toMatchObject({ visits: readers.length, conversions: seeing('/thanks'), rowCount: 4 });
  expect(traffic.rows.map(({ name, visits }) => [name, visits])).toEqual(
    ['/', '/item', '/help'].map((page) => [page, seeing(page)]),
  );
  expect((await json(`traffic?${filter}&by=page&search=home`)).rows).toMatchObject([{ name: '/' }]);
  const csv = parse(await (await get(`traffic.csv?${filter}&by=page&search=THANK`)).text(), {
    columns: true,
    bom: true,
  });
  expect(csv).toMatchObject([{ name: '/thanks', visits: `${seeing('/thanks')}` }]);

  const paths = await json(`explore?${filter}&page=/item`);
  expect(paths.sessions).toBe(readers.length);
  expect(paths.columns[1].rows).toEqual([{ page: '/help', count: seeing('/help') }]);
  const typed = await json(`explore?${filter}&fold=/advice/&search=https://old.example/help?utm_source=x`);
  expect([typed.emptyFolds, typed.columns[0].rows[0]?.page]).toEqual([['/advice/*'], '/help']);
  const funnel = await json(`funnel?${filter}`);
  expect(funnel).toMatchObject({ goal: 'order', visits: readers.length, conversions: seeing('/thanks') });
  expect(funnel.steps.map(({ step }) => step)).toContain('event:add');
  for (const { step, lost } of funnel.steps)
    expect((await json(`traffic?${filter}&funnel=order&did=lost&at=${step}`)).visits).toBe(lost);

  for (const [session, address] of [
    ['v4', '193.99.144.80'],
    ['v6', '2001:200:dff:fff1::1'],
  ]) {
    const events = [{ session, view: 'a', time: Date.now(), url: 'https://shop.example/' }];
    await postBeacon(serve.url, { site: 'shop', sentAt: Date.now(), events }, { 'X-Forwarded-For': address });
  }
  const { tables } = await json('traffic?by=country&by=browser');
  expect(
    tables.map(({ rows }) => rows.map(({ name, title, visits }) => `${title ?? name} ${visits}`)),
  ).toEqual([
    ['unknown 600', 'Germany 1', 'Japan 1'],
    ['unknown 600', 'Chrome 2'],
  ]);

  // The list of sites counts as Traffic does, with no run, and draws the days on which nobody came.
  const lately = sessionsOver([['/'], ['/']], Date.now() - 4 * DAY, 2 * DAY);
  await writeSessions(database, 'blog', lately);
  const sites = await (await logIn(serve)).text('/');
  expect(sites).toContain('<b>2</b> visits in the last 7 days');
  expect(/<polyline points="(.*?)"/.exec(sites)[1].match(/(?<=,)\d+/g)).toEqual(['0', '100', '0', '100']);

  for (const [query, problem] of [
    ['traffic?by=colour', '"by" must be page or section'],
    ['traffic?from=2026-02-30', 'is no date'],
    ['traffic?from=2026-02-02&to=2026-02-01', 'before they begin'],
    ['traffic?from=2020-01-01&series=hour', 'up to 93 days'],
    ['traffic?goal=nothing', 'Name one of the goals: "order", "cart".'],
    ['traffic.csv?by=page&by=entry', 'holds one table'],
    ['explore?group=g1', 'found by a run'],
  ]) {
    const response = await get(query);
    expect([response.status, (await response.json()).error]).toEqual([400, expect.stringContaining(problem)]);
  }
  expect(await serve.stop()).toBe(0);
});
