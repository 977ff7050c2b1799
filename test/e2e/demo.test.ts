import { expect, test } from 'vitest';
import { listRuns, readReport } from '../../store/runs/index.js';
import { addSite, listSites } from '../../store/sites/index.js';
import { scratchFolder } from '../helpers/cli.js';
import { freshDatabase, freshDatabaseUri } from '../helpers/database.js';
import { startCommand } from '../helpers/service.js';

const READY = /Report: +(\S+)\n +Sample site: (\S+)\nTrailcast is listening on (\S+)\n/;

test('the demo serves the tracked sample site and nights of finished reports', async () => {
  const MONGODB_URI = freshDatabaseUri();
  const demo = await startCommand(['demo', '--port', '0'], READY, { MONGODB_URI });
  const [, signIn, sample, url] = demo.match;
  expect(await (await fetch(sample)).text()).toContain(`src="${url}/tracker.js?site=demo" data-site="demo"`);
  expect(new URL(signIn).searchParams.get('next')).toBe('/sites/demo');

  const database = await freshDatabase(MONGODB_URI);
  const runs = await listRuns(database, 'demo');
  expect(runs.filter(({ outcome }) => outcome === 'published').length).toBeGreaterThanOrEqual(5);
  const { site, accuracy, suggestions } = await readReport(database, runs[0].id);
  expect(site.simulated).toBe(true);
  expect(accuracy.history.length).toBeGreaterThanOrEqual(4);
  expect(suggestions.links[0]).toMatchObject({ from: '/gardens/roses', to: '/advice/pruning-roses' });
  expect(suggestions.adopted).toMatchObject([{ to: '/weddings/prices', observed: {} }]);
  expect(await demo.stop()).toBe(0);
}, 240_000);

test('the demo stays out of a database that holds a real site, and stops cleanly while it is made', async () => {
  const MONGODB_URI = freshDatabaseUri();
  const database = await freshDatabase(MONGODB_URI);
  await addSite(database, { name: 'demo', origins: ['https://shop.example'] });
  const env = { MONGODB_URI, XDG_DATA_HOME: scratchFolder() };
  const demo = await startCommand(['demo', '--port', '0'], /Analyzing night/, env);
  expect(await demo.stop()).toBe(0);
  expect(demo.stderr()).toContain(`the demo uses ${env.XDG_DATA_HOME}`);
  expect(await listSites(database)).toMatchObject([{ name: 'demo', simulated: false }]);
  expect(await listRuns(database, 'demo')).toEqual([]);
});
