import { expect, test } from 'vitest';
import { extract } from '../../../analyzer/crawl/extract.js';
import { crawlSite } from '../../../analyzer/crawl/index.js';
import { answer, HTML, linksTo, serveRoutes, urlsOf } from './web.js';

const numbered = (count, name) => Array.from({ length: count }, (_, at) => name(at));

test('a long header is read', async () => {
  const headers = { ...HTML, 'content-security-policy': 'a'.repeat(100_000) };
  expect(urlsOf(await crawlSite((await serveRoutes({ '/': answer(200, headers, 'home') })).rules))).toEqual([
    '/',
  ]);
});

test('no page is lost when every kept connection has gone stale', async () => {
  const used = new WeakSet();
  const routes = { '/': linksTo(...numbered(6, (at) => `/p${at}`)), '/p0': linksTo('/last') };
  const web = await serveRoutes({
    '*': ({ url, socket }, response) => {
      if (url === '/last' && used.has(socket)) return socket.destroy();
      used.add(socket);
      response.writeHead(200, HTML).end(routes[url] ?? url);
    },
  });
  const crawl = await crawlSite(web.rules);
  expect([urlsOf(crawl).at(-1), crawl.snapshot.notes]).toEqual(['/last', []]);
});

test('a page keeps one link for each page of the site, and none that leads elsewhere', async () => {
  const web = await serveRoutes({
    '/': linksTo('/a?sort=1', '/a?sort=2', '/a#top', 'https://elsewhere.invalid/', '/photo.jpg', '/logout'),
    '/a': 'a',
  });
  const { memory, snapshot } = await crawlSite(web.rules);
  expect(memory[0].extract.hrefs).toHaveLength(2);
  expect(snapshot.pages[0].links).toEqual(['/a', '/logout']);
});

test('a change of settings has unchanged pages read again', async () => {
  const web = await serveRoutes({
    '*': ({ headers, url }, response) =>
      headers['if-none-match']
        ? response.writeHead(304).end()
        : response.writeHead(200, { ...HTML, etag: '"1"' }).end(url + linksTo('/a?size=1', '/a?size=2')),
  });
  const first = await crawlSite(web.rules);
  expect(urlsOf(first)).toEqual(['/', '/a']);
  const second = await crawlSite({ ...web.rules, keepParameters: ['size'] }, first);
  expect(urlsOf(second)).toEqual(['/', '/a?size=1', '/a?size=2', '/a']);
});

test('links that are never followed are kept up to a limit, past which the page says so', async () => {
  const filler = `?from=${'x'.repeat(2000)}`;
  const web = await serveRoutes({
    '/': linksTo('/p0', '/p1', '/p2'),
    '/end': 'end',
    '*': ({ url }, response) =>
      response
        .writeHead(url.startsWith('/p') ? 200 : 404, HTML)
        .end(
          numbered(900, (at) => `<a rel="nofollow" href="${url}/${at}${filler}">a</a>`).join('') +
            linksTo('/end'),
        ),
  });
  const { pages, notes } = (await crawlSite(web.rules)).snapshot;
  expect(pages.filter(({ hasMoreLinks }) => hasMoreLinks).map(({ url }) => url)).toEqual(['/p2']);
  expect(pages[1].links).toHaveLength(901);
  expect(pages[3].links.length).toBeLessThan(300);
  expect(pages[3].links).toContain('/end');
  expect(notes).toEqual([expect.stringContaining('only some of the links on 1 page (/p2)')]);
});

test('links are found at any depth of nesting, and past 5,000 the page says that it has more', () => {
  const read = (html) => extract(html, 'https://example.com/');
  const hrefs = numbered(3000, (at) => `/p${at}`);
  expect(read(hrefs.map((href) => `<div><br>${linksTo(href)}`).join('')).hrefs).toEqual(hrefs);
  expect(read(linksTo(...numbered(5001, (at) => `/p${at}`))).hasMoreLinks).toBe(true);
});
