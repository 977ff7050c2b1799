import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { trafficOf } from '../../analyzer/core/traffic/build.js';
import { readSessions } from '../../store/sessions/index.js';
import { addSite } from '../../store/sites/index.js';
import { DESKTOP_USER_AGENT, launchChromium, launchFirefox, skipFirefox } from '../helpers/browser.js';
import { freshDatabase } from '../helpers/database.js';
import { startServe } from '../helpers/service.js';
import { publishNextPages, startSlowSite } from '../helpers/slow-site.js';

const DELAY = 200;
const PATIENCE = { timeout: 20_000 };
const CACHEABLE = { 'cache-control': 'max-age=60' };

async function open(
  browser,
  { links, next, attribute = 'data-prefetch', headers = () => ({}), prepare = '' },
) {
  const serve = await startServe();
  const tag = `<script defer src="${serve.url}/tracker.js" data-site="shop" ${attribute}></script>`;
  const site = await startSlowSite({
    delay: DELAY,
    headers: headers(serve.url),
    html: (path) => `<!doctype html><title>Shop</title>${tag}${path === '/' ? links : '<h1>Arrived</h1>'}`,
  });
  onTestFinished(site.close);
  const database = await freshDatabase(serve.uri);
  await addSite(database, { name: 'shop', origins: [site.origin] });
  await publishNextPages(database, 'shop', { '/': next });

  const context = await browser.createBrowserContext();
  onTestFinished(() => context.close());
  const page = await context.newPage();
  const errors = [];
  page.on('pageerror', (error) => errors.push(error));
  if (prepare) await page.evaluateOnNewDocument(prepare);
  await page.goto(site.origin);

  const sessions = async () => {
    const all = [];
    for await (const session of readSessions(database, 'shop')) all.push(session);
    return all;
  };
  const loaded = (name) =>
    page.waitForFunction(
      (end) => performance.getEntriesByType('resource').some((entry) => entry.name.includes(end)),
      {},
      name,
    );
  /** Long enough for any prefetch that was going to be made to be answered. */
  const settle = () => new Promise((resolve) => setTimeout(resolve, 3 * DELAY));
  return { page, site, errors, sessions, loaded, settle };
}

const SHOP = {
  links: '<a href="/café/#menu">Café</a> <a href="/tea">Tea</a>',
  next: { '/café': 0.5, '/tea': 0.2 },
};

async function expectPrefetchedClick({ page, site, errors, sessions, loaded, settle }) {
  await expect.poll(() => site.requests.length, PATIENCE).toBe(3);
  await settle();
  await page.click('a');
  // Puppeteer's `waitForNavigation` never hears of the response to a prefetched page.
  await page.waitForSelector('h1');
  await loaded('/api/next');
  await settle();
  await page.goto('about:blank');

  expect(site.requests.toSorted()).toEqual(['/', 'prefetch /caf%C3%A9/', 'prefetch /tea']);
  await expect.poll(async () => trafficOf(await sessions()).prefetch, PATIENCE).toEqual({ made: 2, used: 1 });
  expect((await sessions()).map(({ views }) => views.map((view) => view.page))).toEqual([['/', '/café']]);
  expect(errors).toEqual([]);
}

describe('Chromium', () => {
  let browser;
  beforeAll(async () => void (browser = await launchChromium()));
  afterAll(() => browser.close());

  test('a predicted click is served from the prefetch, and counts as one view', async () => {
    await expectPrefetchedClick(await open(browser, SHOP));
  });

  test('a policy that forbids inline rules gets rel=prefetch', async () => {
    const headers = (collector) => ({
      ...CACHEABLE,
      'content-security-policy': `default-src 'self' ${collector}`,
    });
    await expectPrefetchedClick(await open(browser, { ...SHOP, headers }));
  });

  test('only likely, safe links that are on the page are fetched', async () => {
    const links = `<a href="/logout">a</a> <a href="/unsubscribe/news">b</a> <a href="/basket?add=1">c</a>
      <a href="/file" download>d</a> <p data-no-prefetch><a href="/marked">e</a></p> <a href="/rare">f</a>
      <a href="//localhost:1/elsewhere">g</a> <a href="javascript:void 0">h</a> <a href="#top">i</a> <a href="/good">j</a>`;
    const likely = [
      '/logout',
      '/unsubscribe/news',
      '/basket',
      '/file',
      '/marked',
      '/elsewhere',
      '/absent',
      '/',
      '/good',
    ];
    const next = { ...Object.fromEntries(likely.map((page) => [page, 0.5])), '/rare': 0.05 };
    const { site, settle } = await open(browser, { links, next });
    await expect.poll(() => site.requests, PATIENCE).toContain('prefetch /good');
    await settle();
    expect(site.requests).toEqual(['/', 'prefetch /good']);
  });

  test.for([
    [
      'under Save-Data',
      { prepare: () => Object.defineProperty(navigator.connection, 'saveData', { value: true }) },
      '/prefetch.js',
    ],
    ['without data-prefetch', { attribute: '' }, '/tracker.js'],
  ])('nothing is fetched %s', async ([, options, script]) => {
    const { site, loaded, settle } = await open(browser, { ...SHOP, ...options });
    await loaded(script);
    await settle();
    expect(site.requests).toEqual(['/']);
  });
});

test.skipIf(skipFirefox)('in Firefox, a predicted click is served from the prefetch', async () => {
  const browser = await launchFirefox({
    'general.useragent.override': DESKTOP_USER_AGENT,
    'network.prefetch-next': true,
  });
  onTestFinished(() => browser.close());
  await expectPrefetchedClick(await open(browser, { ...SHOP, headers: () => CACHEABLE }));
});
