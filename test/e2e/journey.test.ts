import { expect, onTestFinished, test } from 'vitest';
import { scriptTag } from '../../contract/site/index.js';
import { sampleSite } from '../../demo/index.js';
import { siteListener } from '../../demo/server.js';
import { listRuns } from '../../store/runs/index.js';
import { readSessions } from '../../store/sessions/index.js';
import { updateSite } from '../../store/sites/index.js';
import { DAY } from '../../support/time.js';
import { serveRoutes } from '../analyzer/crawl/web.js';
import { launchChromium } from '../helpers/browser.js';
import { trailcast } from '../helpers/cli.js';
import { freshDatabase } from '../helpers/database.js';
import { startServe } from '../helpers/service.js';

const JOURNEYS = [
  ['/', '/weddings', '/weddings/orchard', '/weddings/catering'],
  ['/advice/compost', '/advice/soil', '/advice/bulbs'],
];
const VISITS = 15;

test('browsed journeys come back in the report of the scheduled run', async () => {
  const serve = await startServe();
  const database = await freshDatabase(serve.uri);
  const routes = {};
  const web = await serveRoutes(routes);
  const added = await trailcast(['site', 'add', 'garden', '--origin', web.origin], { env: serve.env });
  const [tag] = /<script.*<\/script>/.exec(added.stdout);
  expect(tag).toBe(scriptTag(serve.url, 'garden'));
  routes['*'] = siteListener(sampleSite(), tag);

  const browser = await launchChromium();
  onTestFinished(() => browser.close());
  const stored = async () => {
    const visits = [];
    for await (const { views } of readSessions(database, 'garden'))
      visits.push(views.map(({ page }) => page));
    return visits;
  };
  const walked = Array.from({ length: VISITS }, (_, visit) => JOURNEYS[visit % 3 === 2 ? 1 : 0]);
  for (const [visit, [entry, ...rest]] of walked.entries()) {
    const visitor = await browser.createBrowserContext();
    const tab = await visitor.newPage();
    await tab.goto(web.origin + entry);
    for (const page of rest) await Promise.all([tab.waitForNavigation(), tab.click(`a[href="${page}"]`)]);
    await expect.poll(stored, { timeout: 20_000 }).toEqual(walked.slice(0, visit + 1));
    await visitor.close();
  }

  // The scheduler is left to find that the site's night has come: nothing here asks for a run.
  await database
    .collection('sites')
    .updateOne({ _id: 'garden' }, { $set: { addedAt: new Date(Date.now() - DAY) } });
  await updateSite(database, 'garden', { nightlyAt: new Date().toISOString().slice(11, 16) });
  await expect
    .poll(() => listRuns(database, 'garden'), { timeout: 60_000 })
    .toMatchObject([{ trigger: 'schedule', finishedAt: expect.any(Date) }]);

  const owner = await browser.newPage();
  await owner.goto(`${serve.url}/sites/garden`);
  await owner.type('#secret', serve.secret);
  await Promise.all([owner.waitForNavigation(), owner.keyboard.press('Enter')]);
  const shown = await owner.$eval('body', (body) => body.innerText);
  for (const title of ['Weddings in the orchard', 'Wedding catering', 'Planting bulbs'])
    expect(shown).toContain(title);

  const report = await (await owner.goto(`${serve.url}/api/v1/sites/garden/runs/latest/report`)).json();
  expect(report.data).toMatchObject({ sessions: VISITS, crawl: { pages: sampleSite().pages.length } });
  expect(report.forecast.journeys.map(({ pages }) => pages)).toEqual(JOURNEYS);
}, 240_000);
