import { expect, test } from 'vitest';
import { crawlAndStore } from '../../../analyzer/crawl/stored.js';
import { readSessionFiles } from '../../../cli/files.js';
import { importReading } from '../../../collector/files/import/index.js';
import { readFiles } from '../../../collector/files/index.js';
import { getSite } from '../../../store/sites/index.js';
import { linksTo, serveRoutes } from '../../analyzer/crawl/web.js';
import { line, pagesOf, times, writeFiles } from '../files/support.js';
import { openShop, SHOP, viewOf } from './shop.js';

const UUID = '3f2504e0-4f89-11d3-9a0c-0305e82c3301';
const DOC = `/docs/${UUID}`;
const from = (network) => ({ 'X-Forwarded-For': `198.51.${network}.7` });

async function everythingIn(database) {
  const collections = await database.collections();
  return JSON.stringify(await Promise.all(collections.map((collection) => collection.find().toArray())));
}

async function visit(path, networks, settings) {
  const shop = await openShop({ options: { trustProxy: '1' }, settings });
  for (const [index, network] of networks.entries()) {
    const session = `s${index}`;
    await shop.send(
      [
        viewOf(path, { session, view: 'a', title: `At ${path}` }),
        viewOf('/next', { session, referrer: SHOP.origins[0] + path }),
      ],
      from(network),
    );
  }
  await shop.drain();
  return shop;
}

const firstSteps = async (shop) => [
  ...new Set((await shop.sessions()).map(({ views }) => `${views[0].page} ${views[1].from}`)),
];

test('a doubtful page is stored nowhere while few networks have seen it, however often', async () => {
  const shop = await visit(DOC, [1, 2, 3, 4, 5, 6, 7, 8, 9, 1, 2, 3, 4]);
  expect(await firstSteps(shop)).toEqual(['/docs/:token /docs/:token']);
  expect(await everythingIn(shop.database)).not.toContain(UUID);
});

test('the tenth network gives all its views their real name', async () => {
  expect(await firstSteps(await visit(DOC, [1, 2, 3, 4, 5, 6, 7, 8, 9, 10]))).toEqual([`${DOC} ${DOC}`]);
});

test('no number of networks brings a certain secret back', async () => {
  const shop = await visit('/invite/abc123', [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11]);
  expect(await everythingIn(shop.database)).not.toContain('abc123');
});

test('the crawl gives a page its real name, and no other page', async () => {
  const web = await serveRoutes({ '/': linksTo(DOC), [DOC]: 'The manual' });
  const shop = await openShop({ settings: { origins: [web.origin] } });
  const other = `/docs/${UUID.replace('3f', '4e')}`;
  await shop.send([viewOf('', { view: 'a', url: DOC }), viewOf('', { view: 'b', url: other })]);
  await crawlAndStore(shop.database, await getSite(shop.database, 'shop'));
  expect(await shop.pages()).toEqual([[DOC, '/docs/:token']]);
});

test('files are judged in the same way, with and without a database', async () => {
  const [crawled, secret] = ['5', '6'].map((digit) => DOC.replace('3f', `${digit}f`));
  const lines = [
    ...times(10, (index) => line(index, DOC, { ip: `198.51.${index}.7` })),
    ...times(10, (index) => line(20 + index, secret, { ip: `203.0.113.${index}` })),
    line(40, crawled),
  ];
  const [log] = writeFiles(lines);
  const pagesIn = (sessions) => [...new Set(pagesOf(sessions).flat())];
  const read = await readSessionFiles([log], {}, async () => ({ pages: [{ url: crawled }] }));
  expect(pagesIn(read.sessions)).toEqual([DOC, '/docs/:token', crawled]);

  const shop = await openShop();
  const run = async () =>
    (await importReading(shop.database, await getSite(shop.database, 'shop'), await readFiles([log])))
      .lineCounts.views;
  expect([await run(), await run()]).toEqual([21, 0]);
  expect(pagesIn(await shop.sessions())).toEqual([DOC, '/docs/:token']);
  expect(await everythingIn(shop.database)).not.toContain(secret);
});
