import { randomBytes } from 'node:crypto';
import { expect, test } from 'vitest';
import { addSite } from '../../store/sites/index.js';
import {
  eraseSnapshots,
  latestCrawl,
  latestSnapshot,
  pruneSnapshots,
  saveCrawl,
} from '../../store/snapshots/index.js';
import { linksTo, serveRoutes } from '../analyzer/crawl/web.js';
import { trailcast } from '../helpers/cli.js';
import { freshDatabase, freshDatabaseUri } from '../helpers/database.js';

const crawlAt = (takenAt, pages = []) => ({
  snapshot: { takenAt, pages, gone: ['/old'] },
  memory: [{ page: '/old', address: 'https://example.com/old', since: takenAt }],
});

test('a snapshot larger than a document comes back whole', async () => {
  const database = await freshDatabase();
  const text = () => `ñ\n\u2028${randomBytes(100_000).toString('base64')}`;
  const crawl = crawlAt(
    1,
    Array.from({ length: 180 }, (_, at) => ({ url: `/${at}`, title: '', text: text() })),
  );
  await saveCrawl(database, 'shop', crawl);
  expect(await latestCrawl(database, 'shop')).toEqual(crawl);
});

test("pruning keeps the newest, and erasing leaves other sites' alone", async () => {
  const database = await freshDatabase();
  for (const takenAt of [1, 3, 2]) await saveCrawl(database, 'shop', crawlAt(takenAt));
  await saveCrawl(database, 'blog', crawlAt(9));
  await pruneSnapshots(database, 'shop', 1);
  expect(await latestCrawl(database, 'shop')).toEqual(crawlAt(3));
  expect(await database.collection('blobs.chunks').countDocuments()).toBe(4);
  await eraseSnapshots(database, 'shop');
  expect(await latestSnapshot(database, 'shop')).toBeUndefined();
  expect(await latestCrawl(database, 'blog')).toEqual(crawlAt(9));
});

test('"trailcast crawl" says what changed, and a failed crawl leaves the last snapshot', async () => {
  const routes = { '/': linksTo('/a'), '/a': 'a' };
  const web = await serveRoutes(routes);
  const env = { MONGODB_URI: freshDatabaseUri() };
  const database = await freshDatabase(env.MONGODB_URI);
  await addSite(database, { name: 'shop', origins: [web.origin] });
  const crawl = () => trailcast(['crawl', '--site', 'shop'], { env });

  expect(await crawl()).toMatchObject({ code: 0, stdout: 'Found 2 pages with 1 link.\n' });
  Object.assign(routes, { '/a': linksTo('/b'), '/b': 'b' });
  expect((await crawl()).stdout).toContain('1 page added, 0 removed and 1 edited; 1 link added');
  Object.assign(routes, { '/robots.txt': 'User-agent: *\nDisallow: /' });
  expect(await crawl()).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('robots.txt does not allow'),
  });
  expect((await latestSnapshot(database, 'shop')).pages).toHaveLength(3);
});
