import { analyzeSite } from '#dist/analyzer/nightly/job.js';
import { expect, test } from 'vitest';
import { extract } from '../../../analyzer/crawl/extract.js';
import { crawlSite } from '../../../analyzer/crawl/index.js';
import { simulate } from '../../../demo/index.js';
import { renderReport } from '../../../report/index.js';
import { writeSessions } from '../../../store/sessions/index.js';
import { freshDatabase } from '../../helpers/database.js';
import { findingsOf } from '../../helpers/findings.js';
import { addSampleSite } from '../../helpers/sample.js';
import { sessionsOver } from '../../helpers/sessions.js';
import { answer, HTML, linksTo, serveRoutes } from './web.js';

const SCRIPT = '<script type="module" src="/app.js"></script>';
const SHELL = `<title>App</title>${SCRIPT}<header>${linksTo('/', '/about')}</header><div id="root"></div>`;
const PROSE = `<p>${'Oaks grow slowly and live long. '.repeat(20)}</p>`;
const shellsOf = ({ snapshot }) => snapshot.pages.filter(({ isShell }) => isShell).map(({ url }) => url);

test.each([
  ['<div id="root"></div>', true],
  ['<noscript>You need to enable JavaScript to run this app.</noscript><h1>Shop</h1>', true],
  [`<div class="top"><img src="logo.svg">${linksTo('/', '/about')}</div><div id="shop"></div>`, true],
  ['<app-root><img src="spinner.gif"><p>Loading the shop, one moment please…</p></app-root>', true],
  [`<div id="__next"><nav>${linksTo('/')}</nav><main>Loading…</main></div>`, true],
  ['<div style="display: contents"></div>', true],
  [`<div id="root"><h1>Oaks</h1>${linksTo('/')}</div>`, false],
  [`${PROSE}<div id="app"></div><noscript>Comments need JavaScript.</noscript>`, false],
  ['<h1>Thank you</h1>', false],
  [`<nav>${linksTo('/')}</nav><img src="oak.jpg">`, false],
  [linksTo('/a', '/b'), false],
])('with a script, %s', (body, isShell) => {
  const isTaken = (html) => extract(html, 'https://example.com/').isShell === true;
  expect(isTaken(`<head>${SCRIPT}</head><body>${body}</body>`)).toBe(isShell);
  expect(isTaken(`<script type="application/ld+json">{}</script>${body}`)).toBe(false);
});

test('only the shells of a site lose their links, and that is no change of links', async () => {
  const routes = { '/': PROSE + SCRIPT + linksTo('/shop'), '/shop': linksTo('/about'), '/about': 'about' };
  const web = await serveRoutes(routes);
  const first = await crawlSite(web.rules);
  routes['/shop'] = SHELL;
  const { pages, notes, changes } = (await crawlSite(web.rules, first)).snapshot;
  expect(pages).toEqual([
    first.snapshot.pages[0],
    { url: '/shop', title: '', text: '', isShell: true },
    first.snapshot.pages[2],
  ]);
  expect(notes).toEqual([expect.stringContaining('JavaScript draws 1 page (/shop)')]);
  expect(changes.removedLinks).toEqual([]);
});

test('a full page that every address answers with is a shell', async () => {
  const web = await serveRoutes({ '*': PROSE + SCRIPT + linksTo('/a', '/b') });
  expect(shellsOf(await crawlSite(web.rules))).toEqual(['/', '/a', '/b']);
});

test('a route is not gone because its shell comes as the page for a 404', async () => {
  const routes = { '/': SHELL, '*': answer(404, HTML, SHELL) };
  const web = await serveRoutes(routes);
  expect((await crawlSite(web.rules)).snapshot.gone).toEqual([]);
  routes['*'] = answer(404, HTML, '<title>Lost</title>');
  expect((await crawlSite(web.rules)).snapshot.losses).toMatchObject([{ page: '/about', title: 'Lost' }]);
});

test('a shell neither mends a broken link nor leaves a page unreached', () => {
  const sessions = sessionsOver([['/', '/typo']]);
  Object.assign(sessions[0].views[1], { from: '/', notFound: true });
  const shells = ['/', '/typo', '/unseen'].map((url) => ({ url, title: '', text: '', isShell: true }));
  const pages = [...shells, { url: '/terms', title: 'Terms', text: '', links: [] }];
  const { insights } = findingsOf(sessions, { snapshot: { takenAt: Date.UTC(2026, 5), pages, gone: [] } });
  expect(insights.brokenLinks.top).toMatchObject([{ page: '/typo', from: '/' }]);
  expect(insights.unreached.total).toBe(0);
});

test("a night on an app's site says so, and takes its titles from the visits", async () => {
  const database = await freshDatabase();
  const { site, sample } = await addSampleSite(database, { sessions: 0 });
  const sessions = [...simulate(sample, { sessions: 400, end: Date.now() })];
  for (const view of sessions.flatMap(({ views }) => views)) view.title = `Seen ${view.page}`;
  await writeSessions(database, site.name, sessions);
  const { origin } = await serveRoutes({ '*': SHELL });
  const { report } = await analyzeSite(database, { ...site, origins: [origin] }, { workers: 0, crawl: true });
  expect(report.data.crawl).toMatchObject({ pages: 2, shells: 2, linkedPages: 0 });
  expect(report.titles['/']).toBe('Seen /');
  expect(report.suggestions).toMatchObject({ links: [], note: expect.stringContaining('JavaScript') });
  const html = renderReport(report);
  expect(html).toContain('JavaScript draws this site');
  expect(html).not.toMatch(/no direct link|none has succeeded|Pages nobody reaches/);
});
