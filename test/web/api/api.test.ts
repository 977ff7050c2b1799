import { parse } from 'csv-parse/sync';
import { beforeAll, expect, test } from 'vitest';
import { loadWhatIf } from '../../../analyzer/core/insights/suggest/what-if.js';
import { loadPredictor } from '../../../analyzer/predict.js';
import { toCsv } from '../../../report/data-table.js';
import { TABLES } from '../../../report/tables/index.js';
import { addSite } from '../../../store/sites/index.js';
import { addToken } from '../../../store/tokens/index.js';
import { analyzeHostileSample, FORMULA, publish } from '../../helpers/analysis.js';
import { trailcast } from '../../helpers/cli.js';
import { freshDatabase } from '../../helpers/database.js';
import { startServe } from '../../helpers/service.js';

const LATEST = '/sites/shop/runs/latest';

let analysis;
beforeAll(async () => void (analysis = await analyzeHostileSample()));

async function setUp() {
  const serve = await startServe({ args: ['--no-jobs'] });
  const database = await freshDatabase(serve.uri);
  await addSite(database, {
    name: 'shop',
    origins: ['https://shop.example'],
    delivery: { webhookUrl: 'https://hook.example/key' },
  });
  await addSite(database, { name: 'blog', origins: ['https://blog.example'] });
  const run = await publish(database, 'shop', analysis);
  const { key } = await addToken(database, { name: 'all' });
  const ask = (path, token = key, method = 'GET') =>
    fetch(`${serve.url}/api/v1${path}`, { method, headers: { authorization: `Bearer ${token}` } });
  return { serve, run, key, ask, json: async (path, token = key) => (await ask(path, token)).json() };
}

test('a token only reads, only its own site, and only until it is revoked', async () => {
  const { serve, run, key, ask, json } = await setUp();
  const blog = (await trailcast(['token', 'add', 'agency', '--site', 'blog'], serve)).stdout.trim();
  expect(await json('/sites', blog)).toMatchObject([{ name: 'blog' }]);
  expect(JSON.stringify(await json('/sites'))).not.toContain('hook.example');
  for (const path of [
    '/sites/shop',
    '/sites/shop/runs',
    '/sites/shop/intake',
    `${LATEST}/report`,
    '/sites/none',
  ])
    expect((await ask(path, blog)).status).toBe(403);
  expect((await ask(`/sites/blog/runs/${run.id}/explore`, blog)).status).toBe(404);
  expect((await ask('/sites/shop', key, 'DELETE')).status).toBe(405);

  const outside = (path, token) =>
    fetch(serve.url + path, { redirect: 'manual', headers: { authorization: `Bearer ${token}` } });
  expect((await outside('/sites/shop/settings', key)).status).toBe(303);
  expect((await outside('/metrics', key)).status).toBe(200);
  expect((await outside('/metrics', blog)).status).toBe(403);

  const { stdout } = await trailcast(['token', 'list'], serve);
  expect(stdout).not.toContain(blog);
  await trailcast(['token', 'revoke', /^(\w+)\t.*agency$/m.exec(stdout)[1]], serve);
  expect((await ask('/sites', blog)).status).toBe(401);
});

test('it gives the run, its predictions and its paths', async () => {
  const { run, json } = await setUp();
  expect(await json('/sites/shop/runs')).toMatchObject([{ id: run.id, outcome: 'published' }]);
  expect(await json(`${LATEST}/report`)).toEqual(JSON.parse(JSON.stringify(analysis.report)));
  expect(await json(`${LATEST}/predict?page=https://shop.example/index.html&top=3`)).toEqual(
    loadPredictor(analysis.model)(['/'], 3),
  );
  const { sessions, columns } = await json(`${LATEST}/explore?page=/`);
  expect(sessions).toBe(analysis.report.data.sessions);
  expect(columns[0].total).toBe(analysis.report.data.views);
  expect(columns[1].rows).toHaveLength(10);
  const link = { change: 'remove', from: '/', to: '/visit' };
  expect(await json(`${LATEST}/what-if?${new URLSearchParams(link)}`)).toEqual(
    loadWhatIf(analysis.model)(link),
  );
  expect(await json('/sites/blog/intake')).toMatchObject({ days: 30, sessions: 0, lastViewAt: null });
});

test('every table comes as JSON and as CSV, and no cell is a formula', async () => {
  const { ask, json } = await setUp();
  const csv = async (name) =>
    parse(await (await ask(`${LATEST}/tables/${name}.csv`)).text(), { columns: true });
  for (const name of Object.keys(TABLES)) {
    const rows = await json(`${LATEST}/tables/${name}`);
    expect(await csv(name), name).toHaveLength(rows.length);
    expect(JSON.stringify(await csv(name)), name).not.toContain('\\":');
  }
  expect((await csv('journeys')).map(({ pages }) => pages.split(' > '))).toEqual(
    analysis.report.forecast.journeys.map(({ pages }) => pages),
  );
  expect(await json(`${LATEST}/tables/group-shares`)).toContainEqual(
    expect.objectContaining({ name: FORMULA }),
  );
  expect(await csv('group-shares')).toContainEqual(expect.objectContaining({ name: `'${FORMULA}` }));
});

test('CSV keeps numbers as numbers, and has a header with no rows', () => {
  expect(toCsv({ columns: ['a', 'b'], rows: [{ a: -1.5, b: '-1+2' }] })).toBe("\ufeffa,b\n-1.5,'-1+2\n");
  expect(toCsv({ columns: ['a', 'b'], rows: [] })).toBe('\ufeffa,b\n');
});

test('a bad request gets a sentence that says what to change', async () => {
  const { ask } = await setUp();
  for (const [path, status, hint] of [
    ['/sites/blog/runs/latest', 404, 'no report yet'],
    [`${LATEST}/tables/constructor`, 404, 'journeys'],
    [`${LATEST}/what-if?from=/&to=/visit`, 400, 'already links'],
    [`${LATEST}/predict`, 400, 'page=/a'],
    [`${LATEST}/predict?page=/&top=0`, 400, 'from 1'],
    [
      `${LATEST}/explore?${Array.from({ length: 51 }, (_, folder) => `fold=/${folder}`).join('&')}`,
      400,
      '/blog/*',
    ],
    [`${LATEST}/explore?page=javascript:alert(1)`, 400, 'not a page'],
    [`${LATEST}/explore?${'page=/&'.repeat(13)}`, 400, '12 pages'],
    ['/sites/%E0%A4%A', 400, 'decode'],
  ]) {
    const response = await ask(path);
    expect([response.status, (await response.json()).error], path).toEqual([
      status,
      expect.stringContaining(hint),
    ]);
  }
});
