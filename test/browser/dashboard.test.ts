import axe from 'axe-core';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { addIntake } from '../../store/intake/index.js';
import { startLoginSession } from '../../store/logins/index.js';
import { claimNow, failRun } from '../../store/runs/queue.js';
import { writeSessions } from '../../store/sessions/index.js';
import { addSite, getSite, listSites } from '../../store/sites/index.js';
import { addToken, listTokens } from '../../store/tokens/index.js';
import { analyzeHostileSample, FORMULA, HOSTILE_TITLE, publish } from '../helpers/analysis.js';
import { launchChromium } from '../helpers/browser.js';
import { freshDatabase } from '../helpers/database.js';
import { startServe } from '../helpers/service.js';
import { sessionsOver } from '../helpers/sessions.js';
import { startSlowSite } from '../helpers/slow-site.js';

let browser;
let analysis;
beforeAll(
  async () => void ([browser, analysis] = await Promise.all([launchChromium(), analyzeHostileSample()])),
);
afterAll(() => browser.close());

/** A browser on the login page of a new server. No test may raise a dialog, break the policy or leave the server. */
async function openDashboard(args = []) {
  const serve = await startServe({ args });
  const context = await browser.createBrowserContext();
  const page = await context.newPage();
  const faults = [];
  page.on('dialog', (dialog) => faults.push(dialog.message()));
  page.on('pageerror', (error) => faults.push(error.message));
  page.on(
    'console',
    (message) => /Content.Security.Policy/.test(message.text()) && faults.push(message.text()),
  );
  page.on(
    'request',
    (request) =>
      new URL(request.url()).origin === serve.url ||
      request.url().startsWith('data:') ||
      faults.push(request.url()),
  );
  onTestFinished(async () => {
    await context.close();
    expect(faults).toEqual([]);
  });
  const click = (selector) => Promise.all([page.waitForNavigation(), page.click(selector)]);
  const fill = (name, value) => page.$eval(`#${name}`, (input, text) => void (input.value = text), value);
  const ui = {
    page,
    context,
    click,
    fill,
    database: await freshDatabase(serve.uri),
    go: (path) => page.goto(serve.url + path),
    press: (label) => click(`::-p-xpath(//*[self::button or self::a][normalize-space()="${label}"])`),
    text: (selector = 'main') => page.$eval(selector, (element) => element.innerText),
    sees: (words) =>
      page.waitForFunction((text) => document.body?.innerText.includes(text), { timeout: 90_000 }, words),
    logIn: () => fill('secret', serve.secret).then(() => ui.press('Log in')),
  };
  await ui.go('/');
  return ui;
}

async function openShop() {
  const ui = await openDashboard(['--no-jobs']);
  await addSite(ui.database, {
    name: 'shop',
    origins: ['https://shop.example'],
    delivery: { webhookUrl: 'https://hook.example' },
  });
  await publish(ui.database, 'shop', analysis);
  return ui;
}

test('a new owner adds a site, sees the first beacon arrive, and runs the first report', async () => {
  const { page, context, fill, press, text, sees, logIn, database } = await openDashboard();
  let tag = '';
  const site = await startSlowSite({ delay: 0, html: () => `<!doctype html><title>Home</title>${tag}` });
  onTestFinished(site.close);
  await page.emulateTimezone('Asia/Kolkata');
  await logIn();
  expect(await text('h1')).toBe('Welcome to Trailcast');

  await fill('address', site.origin.replace('http://', ''));
  await fill('name', 'my shop');
  await press('Add the site');
  expect(await text('[role=alert]')).toContain('letters, digits');
  await fill('name', 'shop');
  await press('Add the site');
  expect(await getSite(database, 'shop')).toMatchObject({ origins: [site.origin], timeZone: 'Asia/Kolkata' });
  expect(await text()).toContain('Waiting for the first visit');

  tag = await text('pre');
  await (await context.newPage()).goto(site.origin);
  await page.bringToFront();
  await sees('Visits are arriving');
  await press('Run now');
  await sees('Report of');
  await press('Runs');
  expect(await text('tbody')).toContain('Too little data');
  await press('What if');
  await fill('from', '/');
  await fill('to', '/about');
  await press('Estimate');
  expect(await text('[role=alert]')).toContain('too few visits');
});

test('the first-run page starts the demo, and opens its first report', async () => {
  const { press, text, sees, logIn } = await openDashboard();
  await logIn();
  await press('Try the demo');
  expect(await text('h1')).toBe('Making the demo');
  await sees('Report of');
  expect(await text()).toContain('Simulated visits');
});

test('the what-if form tries a new link and a removal, and names a page it does not know', async () => {
  const { page, go, fill, press, text, logIn } = await openShop();
  await logIn();
  await go('/sites/shop/what-if');
  await fill('from', 'https://shop.example/');
  await fill('to', '/advice/soil');
  await press('Estimate');
  expect(await text('h2')).toContain('With a link from');
  expect(await text('dl')).toMatch(/straight to the second\s+\+\d/);

  await fill('to', `${HOSTILE_TITLE} know your soil`);
  await page.setViewport({ width: 390, height: 600 });
  await press('Estimate');
  expect(await page.$eval('#answer dl', (figures) => figures.getBoundingClientRect().top)).toBeLessThan(400);

  await fill('to', '/no-such-page');
  await press('Estimate');
  expect(await text('[role=alert]')).toContain('/no-such-page');

  await page.select('#change', 'remove');
  await fill('from', '/');
  await fill('to', '/visit');
  await press('Estimate');
  expect(await text('dl')).toMatch(/straight to the second\s+−\d/);
});

test('the explorer steps both ways, filters, folds and opens "others", and its counts add up', async () => {
  const { page, go, click, press, text, logIn } = await openShop();
  await go('/sites/shop/explore?run=latest&page=/');
  await logIn();
  const counts = (step) =>
    page.$$eval(`#step-${step} .tc-bar>span:nth-of-type(2)`, (cells) =>
      cells.map((cell) => Number(cell.textContent.replace(',', ''))),
    );
  const sum = async (step) => (await counts(step)).reduce((total, count) => total + count);
  const heading = async (step) =>
    (await text(`#step-${step} p`))
      .replaceAll(/,(?=\d)/g, '')
      .match(/\b\d+(?= view| extra)/g)
      .reduce((total, count) => total + +count, 0);

  expect(await sum(0)).toBe(analysis.report.data.views);
  expect(await text('#step-1')).toContain(HOSTILE_TITLE);
  const closed = await counts(1);
  await click('#step-1 a.tc-rest');
  expect((await counts(1)).length).toBeGreaterThan(closed.length);
  expect(await sum(1)).toBe(await heading(1));

  await click('#step-1 a.tc-bar');
  expect(await text('#step-2 p')).toMatch(new RegExp(`^${closed[0]} views`));
  expect(await sum(2)).toBe(await heading(2));

  await page.select('#source', FORMULA);
  await press('Apply');
  expect(await text('.tc-heading')).toContain('300 visits');
  expect(await sum(2)).toBeLessThan(closed[0]);

  await page.select('#device', 'mobile');
  await press('Apply');
  await page.goBack();
  expect(await page.$eval('#device', ({ value }) => value)).toBe('');

  const folder = await text('.tc-chip');
  await click('.tc-chip');
  expect(await text('#step-0')).toContain(folder);
  await press('Where they came from');
  expect(await text('#step-1')).toContain('Entered the site');
  expect(await sum(1)).toBe(await heading(1));
});

test('the explorer takes any dates, a folder as people write it, and a pasted address', async () => {
  const { go, fill, press, text, logIn, database } = await openShop();
  await writeSessions(
    database,
    'shop',
    sessionsOver(
      [
        ['/', '/my docs/a', '/my docs/b'],
        ['/', '/my docs/a'],
      ],
      Date.now() - 3_600_000,
    ),
  );
  await logIn();
  await go('/sites/shop/explore?period=7-days&page=/&page=/my docs/a');
  expect(await text('.tc-heading')).toContain('2 visits');
  await fill('fold', '/my docs/');
  await press('Apply');
  expect(await text('#step-2 p')).toMatch(/^2 views of \/my docs\/\*/);
  await go('/sites/shop/explore?period=7-days&page=/&search=https://shop.example/my%2520docs/b?utm_source=x');
  expect(await text('#step-0')).toMatch(/1 page found[^]*\/my docs\/b/);
  expect(await text('#step-1 p')).toMatch(/^2 views of \//);
  await go('/sites/shop/explore?period=7-days&page=/nope&search=nope');
  expect(await text('main')).toMatch(/No match[^]*No page of this name/);
});

test('settings are checked, kept and saved, and a site is removed only by name', async () => {
  const { page, go, fill, press, text, logIn, database } = await openShop();
  await logIn();
  await go('/sites/shop/settings');
  const before = await getSite(database, 'shop');
  await press('Save');
  expect(await getSite(database, 'shop')).toEqual(before);

  await fill('excludePaths', '/admin/*\n</textarea><b>');
  await fill('mailTo', 'ana@example.com, bo@example.com');
  await fill('rounds', '50');
  await press('Save');
  expect(await text('[role=alert]')).toBe(
    'Line 2, “</textarea><b>”: Start the pattern with a slash, as in /admin/*.',
  );
  expect(await page.$eval('#excludePaths', ({ value }) => value)).toBe('/admin/*\n</textarea><b>');
  await fill('excludePaths', '/admin/*');
  await press('Save');
  expect(await getSite(database, 'shop')).toMatchObject({
    excludePaths: ['/admin/*'],
    parameters: { rounds: 50 },
    delivery: { mailTo: ['ana@example.com', 'bo@example.com'] },
  });

  await fill('confirm', 'yes');
  await press('Remove the site');
  expect(await listSites(database)).toHaveLength(1);
  await fill('confirm', 'shop');
  await press('Remove the site');
  expect(await listSites(database)).toEqual([]);
});

test('the report tells of a later failure, its CSV links work, and drops are shown by reason', async () => {
  const { page, go, press, text, logIn, database } = await openShop();
  await failRun(
    database,
    await claimNow(database, { site: 'shop', trigger: 'schedule', startedAt: new Date() }),
    'No disk.',
  );
  await addIntake(database, 'shop', {
    dropped: new Map([['other-origin', 1234]]),
    parameters: new Map(),
    warnings: new Set(),
  });
  await logIn();
  await go('/sites/shop');
  expect(await text('aside')).toContain('last good report');
  const statuses = await page.$$eval('a[href$=".csv"]', (links) =>
    Promise.all(links.map(async ({ href }) => (await fetch(href)).status)),
  );
  expect(new Set(statuses)).toEqual(new Set([200]));
  await press('See why');
  expect(await text('tbody')).toContain('No disk.');
  await press('Data');
  expect(await text('tbody')).toMatch(/Other origin.*1,234/s);
});

test('a token is shown once, and can be revoked', async () => {
  const { page, go, fill, press, text, logIn } = await openShop();
  await logIn();
  await press('API');
  await fill('name', HOSTILE_TITLE);
  await press('Make the token');
  const key = await text('pre');
  expect(key).toMatch(/^tc_/);
  await go('/tokens');
  expect(await text()).toContain(HOSTILE_TITLE);
  expect(await text()).not.toContain(key);
  await page.click('summary');
  await press('Revoke for good');
  expect(await text()).not.toContain(HOSTILE_TITLE);
});

test('what was typed outlasts the login, a wrong secret, and a new login in another tab', async () => {
  const { page, context, go, fill, press, text, logIn, database } = await openShop();
  await logIn();
  await go('/sites/shop/settings');
  await fill('excludePaths', '/admin/*\n/preview');
  await context.deleteCookie(...(await context.cookies()));
  await press('Save');
  await fill('secret', 'not the secret');
  await press('Log in');
  await logIn();
  expect(await text()).toContain('The settings are saved');
  expect((await getSite(database, 'shop')).excludePaths).toEqual(['/admin/*', '/preview']);

  await fill('windowDays', '9');
  const other = await context.newPage();
  await context.deleteCookie(...(await context.cookies()));
  await other.goto(new URL(`/login/${await startLoginSession(database, 'link')}`, page.url()).href);
  await page.bringToFront();
  await press('Save');
  expect((await getSite(database, 'shop')).windowDays).toBe(9);
});

test('a link opens the report to a guest, and a slow double click revokes only that link', async () => {
  const { page, go, fill, press, text, logIn, database } = await openShop();
  await logIn();
  await go('/sites/shop/share');
  await fill('name', 'Marketing');
  await press('Make the link');
  const link = await text('pre');
  await page.reload();
  expect(await text('pre')).toBe(link);
  await addToken(database, { name: 'Agency', site: 'shop' }, 'link');
  const guest = await (await browser.createBrowserContext()).newPage();
  onTestFinished(() => guest.browserContext().close());
  await guest.goto(link);
  expect(await guest.title()).toBe('shop: Trailcast report');

  await go('/sites/shop/share');
  await page.click('summary');
  const { x, y } = await (await page.$('details button')).clickablePoint();
  await Promise.all([page.waitForNavigation(), page.mouse.click(x, y)]);
  await page.mouse.click(x, y);
  await guest.reload();
  expect(await guest.title()).toContain('Log in');
  expect(await listTokens(database, 'link')).toMatchObject([{ name: 'Agency' }]);
});

test.for([
  ['light', 1280],
  ['dark', 360],
])('every page passes axe and fits its window: %s, %i px', async ([scheme, width]) => {
  const { page, go, logIn, database } = await openShop();
  await addSite(database, {
    name: 'a-new-site-with-a-long-name.example.com',
    origins: ['https://new.example'],
  });
  await page.setViewport({ width, height: 800 });
  await page.emulateMediaFeatures([{ name: 'prefers-color-scheme', value: scheme }]);
  async function check() {
    await page.evaluate(axe.source);
    const found = await page.evaluate(async () => {
      const { violations } = await window.axe.run();
      const overflow = document.documentElement.scrollWidth > innerWidth ? ['wider than the window'] : [];
      return [...overflow, ...violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)];
    });
    expect.soft(found, page.url()).toEqual([]);
  }
  await check();
  await logIn();
  const tabs = [
    '',
    '/explore?page=/',
    '/what-if?from=/&to=/advice/soil',
    '/runs',
    '/data',
    '/share',
    '/settings',
  ].map((tab) => `/sites/shop${tab}`);
  for (const path of [
    '/',
    '/add-site',
    '/tokens',
    '/sites/none',
    '/sites/a-new-site-with-a-long-name.example.com',
    ...tabs,
  ]) {
    await go(path);
    await check();
  }
});
