import { once } from 'node:events';
import { createServer } from 'node:http';
import { expect, onTestFinished, test } from 'vitest';
import { runNightly } from '../../analyzer/nightly/index.js';
import { addStrays } from '../../store/intake/index.js';
import { writeSessions } from '../../store/sessions/index.js';
import { addSite, updateSite } from '../../store/sites/index.js';
import { RENAMED_ZONES, zoneNames } from '../../support/zone-names.js';
import { trailcast } from '../helpers/cli.js';
import { logIn } from '../helpers/dashboard.js';
import { visitsOf } from '../helpers/goals.js';
import { startOwnService } from '../helpers/own-service.js';
import { parsePage, textOf, within } from '../helpers/page.js';

async function setUp(origin = 'https://shop.example') {
  const serve = await startOwnService();
  const { database } = serve;
  const site = await addSite(database, { name: 'shop', origins: [origin] });
  const owner = await logIn(serve);
  const read = async (path) => textOf(within(parsePage(await owner.text(path)), 'main')[0]);
  return { serve, database, site, owner, read };
}

test('the waiting page outlasts a run with no visits, and Runs says what a run lacked', async () => {
  const broken = createServer((_, response) => response.writeHead(403).end()).listen(0, '127.0.0.1');
  onTestFinished(() => void broken.close());
  await once(broken, 'listening');
  const { serve, database, site, owner, read } = await setUp(`http://127.0.0.1:${broken.address().port}`);
  await runNightly(database, site, { workers: 0 });
  await writeSessions(database, 'shop', visitsOf([3, '/ /a']));
  expect(await read('/sites/shop')).toContain('Visits are arriving');
  expect(await read('/sites/shop/runs')).toMatch(
    /needs about 100 more visits of two or more pages.*could not be crawled.*403/s,
  );

  expect(await read('/sites/shop/data')).toMatch(/Recorded views.*Forecast views/s);
  const download = await owner.get('/sites/shop/views.csv');
  expect(download.headers.get('transfer-encoding')).toBe('chunked');
  const csv = await download.text();
  expect(csv.trim().split('\n')).toHaveLength(1 + 6);
  expect(csv).toBe((await trailcast(['export', 'views', '--site', 'shop'], serve)).stdout);
});

test('a tag on another origin, or with another name, is named to the site that it concerns', async () => {
  const { serve, database, owner, read } = await setUp();
  await addSite(database, { name: 'blog', origins: ['https://blog.example'] });
  const send = (site, origin) => {
    const events = [{ session: 'aaaaaaaaaaaa', view: 'bbbbbbbb', time: Date.now(), url: `${origin}/` }];
    const body = JSON.stringify({ site, sentAt: Date.now(), events });
    return fetch(`${serve.url}/beacon`, { method: 'POST', headers: { origin }, body });
  };
  for (const name of ['shpo', 'my shop', 'blog']) await send(name, 'https://shop.example');
  await send('shop', 'https://staging.example');
  const named = async (site) => {
    const { otherNames, otherOrigins } = await (await owner.get(`/api/v1/sites/${site}/intake`)).json();
    return [...otherNames, ...otherOrigins].map(({ name }) => name);
  };
  await expect
    .poll(() => named('shop'), { timeout: 10_000 })
    .toEqual(['blog', 'my shop', 'shpo', 'https://staging.example']);
  expect(await named('blog')).toEqual(['https://shop.example']);
  for (const path of ['/sites/shop', '/sites/shop/data'])
    expect(await read(path)).toMatch(/data-site="shpo".*https:\/\/staging.example, which is not/s);

  await updateSite(database, 'shop', { origins: ['https://shop.example', 'https://staging.example'] });
  expect(await named('shop')).not.toContain('https://staging.example');
  for (let index = 0; index < 30; index++)
    await addStrays(database, 'blog', 'otherNames', `name.${index}`, 1);
  const { otherNames } = await database.collection('intake').findOne({ site: 'blog' });
  expect(Object.keys(otherNames)).toHaveLength(20);
});

test('zones go by the names of today, each for the zone that it replaces', () => {
  expect(zoneNames()).toEqual(expect.arrayContaining(['Asia/Kolkata', 'Europe/Kyiv', 'Asia/Ho_Chi_Minh']));
  const clockIn = (timeZone) => new Date(0).toLocaleString('en', { timeZone });
  for (const [former, name] of Object.entries(RENAMED_ZONES))
    expect(clockIn(name), name).toBe(clockIn(former));
});
