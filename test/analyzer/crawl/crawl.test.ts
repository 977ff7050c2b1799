import { brotliCompressSync, gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { crawlSite } from '../../../analyzer/crawl/index.js';
import { sampleSite, snapshotOf } from '../../../demo/index.js';
import { siteListener } from '../../../demo/server.js';
import { answer, HTML, linksTo, serveRoutes, urlsOf } from './web.js';

const pageOf = ({ snapshot }, url) => snapshot.pages.find((page) => page.url === url);

test('finds the sample site as the simulator knows it', async () => {
  const site = sampleSite();
  const crawl = await crawlSite((await serveRoutes({ '*': siteListener(site) })).rules);
  expect(crawl.snapshot.pages).toHaveLength(site.pages.length);
  for (const page of site.pages) {
    expect(pageOf(crawl, page.url)).toEqual({ ...page, text: expect.stringContaining(page.text) });
  }
  expect(crawl.snapshot).toMatchObject({ gone: snapshotOf(site).gone, notes: [] });
});

describe('where it goes', () => {
  test('never off the site, nor to a page that acts, nor with credentials', async () => {
    const other = await serveRoutes({ '*': 'elsewhere' });
    const routes = {};
    const web = await serveRoutes(routes);
    const withPassword = web.origin.replace('//', '//user:secret@');
    Object.assign(routes, {
      '/robots.txt': `Sitemap: ${other.origin}/sitemap.xml`,
      '/sitemap.xml': `<urlset><url><loc>${other.origin}/a</loc></url><url><loc>${web.origin}/logout</loc></url></urlset>`,
      '/': answer(
        200,
        { ...HTML, 'set-cookie': 'id=1' },
        linksTo(
          '/logout',
          '/unsubscribe/abc123',
          '/away',
          '/exit',
          other.origin,
          `${withPassword}/a`,
          '/b?do=it',
        ) +
          linksTo('/admin/users', '/big.zip', 'javascript:void(0)', 'mailto:a@example.com', '/same') +
          '<a href="/ad" rel="nofollow">ad</a><a href="/posts/1" data-method="delete">x</a>',
      ),
      '/away': answer(302, { location: other.origin }),
      '/exit': answer(302, { location: '/logout' }),
      '/same': answer(302, { location: `${withPassword}/same/` }),
      '/same/': 'same',
      '/a': 'a',
      '/b': `<meta name="robots" content="nofollow">${linksTo('/c')}`,
    });
    const crawl = await crawlSite({ ...web.rules, excludePaths: ['/admin/*'] });
    expect(other.paths()).toEqual([]);
    expect(web.paths().sort((a, b) => a.localeCompare(b))).toEqual(
      '/ /a /away /b /exit /robots.txt /same /same/ /sitemap.xml'.split(' '),
    );
    expect(web.requests.filter(({ headers }) => headers.cookie || headers.authorization)).toEqual([]);
    expect(urlsOf(crawl)).toEqual(['/', '/a', '/b', '/same']);
    expect(JSON.stringify(crawl.snapshot)).not.toContain('secret');
  });

  test('obeys robots.txt, and reads nested and gzipped sitemaps', async () => {
    const routes = { '/': linksTo('/private/a', '/open'), '/open': 'open', '/island?id=1': 'island' };
    const web = await serveRoutes(routes);
    const urls = ['/island?id=1&amp;utm_source=x', '/private/b'].map(
      (path) => `<url><loc> ${web.origin}${path} </loc></url>`,
    );
    routes['/robots.txt'] =
      'User-agent: *\nDisallow: /\n\nUser-agent: trailcastbot\nDisallow: /private\nSitemap: /maps.xml';
    routes['/maps.xml'] =
      `<sitemapindex><sitemap><loc><![CDATA[${web.origin}/1.xml.gz]]></loc></sitemap></sitemapindex>`;
    routes['/1.xml.gz'] = gzipSync(`<urlset>${urls.join('')}</urlset>`);
    expect(urlsOf(await crawlSite(web.rules))).toEqual(['/', '/open', '/island?id=1']);
    expect(web.paths().join()).not.toContain('private');
  });

  test('takes a page once under all its names, and links through redirects', async () => {
    const web = await serveRoutes({
      '/': linksTo(
        '/docs',
        '/docs/index.html#top',
        '/docs?utm_source=x',
        '/old',
        '/account',
        '/stub',
        '/feed',
        '/loop',
      ),
      '/docs': answer(301, { location: '/docs/' }),
      '/docs/': linksTo('café'),
      '/docs/caf%C3%A9': `<base href="/other/">${linksTo('../new')}`,
      '/old': answer(301, { location: '/new' }),
      '/stub': '<meta http-equiv="refresh" content="0; url=/new">',
      '/new': 'new',
      '/account': answer(302, { location: '/login' }),
      '/login': 'login',
      '/feed': answer(200, { 'content-type': 'application/rss+xml' }, '<rss/>'),
      '/loop': answer(302, { location: '/loop' }),
    });
    const crawl = await crawlSite(web.rules);
    expect(urlsOf(crawl)).toEqual(['/', '/docs', '/docs/café', '/new', '/login']);
    expect(pageOf(crawl, '/').links).toEqual(['/docs', '/new', '/account', '/login', '/loop']);
    expect(pageOf(crawl, '/docs/café').links).toEqual(['/new']);
  });
});

describe('bounds', () => {
  test('an endless calendar ends, and goes no further the next night', async () => {
    const web = await serveRoutes({
      '/': linksTo('/month/1', '/maze/'),
      '*': ({ url }, response) =>
        response
          .writeHead(200, HTML)
          .end(linksTo(url.startsWith('/maze') ? 'on/' : `/month/${Number(url.slice(7)) + 1}`)),
    });
    const first = await crawlSite(web.rules);
    expect(urlsOf(first).filter((url) => url.startsWith('/month'))).toHaveLength(50);
    expect(urlsOf(first).filter((url) => url.startsWith('/maze'))).toHaveLength(3);
    expect(first.snapshot.notes).toEqual([expect.stringContaining('50 links deep')]);
    expect(urlsOf(await crawlSite(web.rules, first))).toEqual(urlsOf(first));
    const short = await crawlSite(web.rules, undefined, { limits: { pages: 5 } });
    expect(short.snapshot).toMatchObject({
      pages: { length: 5 },
      notes: [expect.stringContaining('5 pages')],
    });
  });

  test('a huge page is skipped, whether declared, streamed or compressed, and so is one that hangs', async () => {
    let sent = 0;
    const web = await serveRoutes({
      '/': linksTo('/declared', '/streamed', '/bomb', '/hangs', '/deep', '/br'),
      '/declared': (_, response) => response.writeHead(200, { ...HTML, 'content-length': 5e8 }).write('a'),
      '/streamed': (_, response) => {
        const more = () => (sent += 2 ** 20) < 5e8 && response.write(Buffer.alloc(2 ** 20, 'a'));
        response.writeHead(200, HTML).on('drain', more);
        more();
      },
      '/bomb': answer(200, { ...HTML, 'content-encoding': 'gzip' }, gzipSync(Buffer.alloc(2e7, 'a'))),
      '/hangs': (_, response) => response.writeHead(200, HTML).write('a'),
      '/deep': '<div>'.repeat(500_000),
      '/br': answer(200, { ...HTML, 'content-encoding': 'br' }, brotliCompressSync('small')),
    });
    const crawl = await crawlSite(web.rules, undefined, { limits: { requestMs: 2000 } });
    expect(urlsOf(crawl)).toEqual(['/', '/deep', '/br']);
    expect(pageOf(crawl, '/br').text).toBe('small');
    expect(sent).toBeLessThan(5e7);
    expect(crawl.snapshot.notes).toEqual([expect.stringMatching(/4 pages.*declared is too large/)]);
  });

  test('makes six requests at once at most, and keeps to Crawl-delay and Retry-After', async () => {
    const times = [];
    let open = 0;
    let most = 0;
    const routes = {
      '/robots.txt': '',
      '/': linksTo(...Array.from({ length: 12 }, (_, at) => `/p${at}`)),
      '*': (_, response) => {
        most = Math.max(most, ++open);
        times.push(Date.now());
        setTimeout(() => (open--, response.writeHead(200, HTML).end('p')), 30);
      },
    };
    const web = await serveRoutes(routes);
    await crawlSite(web.rules);
    expect(most).toBeGreaterThan(1);
    expect(most).toBeLessThanOrEqual(6);

    routes['/robots.txt'] = 'User-agent: *\nCrawl-delay: 0.1';
    routes['/p11'] = (_, response) => {
      delete routes['/p11'];
      response.writeHead(429, { 'retry-after': 1 }).end();
    };
    const started = Date.now();
    expect(urlsOf(await crawlSite(web.rules))).toHaveLength(13);
    expect(Date.now() - started).toBeGreaterThanOrEqual(12 * 100 + 1000);
  });

  test('leaves a failing site in peace', async () => {
    const web = await serveRoutes({
      '/robots.txt': '',
      '/': linksTo(...Array.from({ length: 500 }, (_, at) => `/p${at}`)),
      '*': answer(500),
    });
    expect((await crawlSite(web.rules)).snapshot.notes[0]).toContain('kept failing');
    expect(web.requests.length).toBeLessThan(40);
  });

  test.each([
    [{ '/robots.txt': answer(500), '/': 'home' }, /robots.txt answered with status 500/],
    [{ '/robots.txt': 'User-agent: *\nDisallow: /' }, /robots.txt does not allow/],
    [{ '/': answer(401) }, /status 401/],
    [{ '/': answer(301, { location: 'https://moved.invalid/' }) }, /redirects to https:\/\/moved.invalid/],
    [{ '*': (request) => request.destroy() }, /could not be reached/],
  ])('says why a site cannot be crawled (%#)', async (routes, why) => {
    await expect(crawlSite((await serveRoutes(routes)).rules)).rejects.toThrow(why);
  });
});

describe('the next crawl', () => {
  test('is sent no page that has not changed', async () => {
    const statuses = [];
    const listener = siteListener(sampleSite());
    const web = await serveRoutes({
      '*': (request, response) => (listener(request, response), statuses.push(response.statusCode)),
    });
    const first = await crawlSite(web.rules);
    statuses.length = 0;
    const second = await crawlSite(web.rules, first);
    expect(statuses).not.toContain(200);
    expect(second.snapshot.pages).toEqual(first.snapshot.pages);
    expect(Object.values(second.snapshot.changes).flat()).toEqual([]);
  });

  test('says what changed, and takes neither an outage nor a lost link for a deletion', async () => {
    const names = ['edited', 'deleted', 'down', 'unlinked', 'locked', 'moved'];
    const routes = Object.fromEntries(names.map((name) => [`/${name}`, name]));
    routes['/'] = linksTo(...Object.keys(routes));
    const web = await serveRoutes(routes);
    const first = await crawlSite(web.rules);
    Object.assign(routes, {
      '/': linksTo('/edited', '/down', '/locked', '/moved', '/added'),
      '/edited': 'rewritten',
      '/added': 'added',
      '/deleted': undefined,
      '/down': answer(500),
      '/locked': answer(403),
      '/moved': answer(301, { location: '/added' }),
    });
    const second = await crawlSite(web.rules, first);
    expect(second.snapshot.changes).toEqual({
      addedPages: ['/added'],
      removedPages: ['/deleted', '/locked', '/moved'],
      editedPages: ['/', '/edited'],
      addedLinks: [['/', '/added']],
      removedLinks: ['/deleted', '/unlinked', '/moved'].map((page) => ['/', page]),
    });
    expect(second.snapshot.gone).toEqual(['/moved', '/deleted']);
    expect(pageOf(second, '/down').text).toBe('down');

    const third = await crawlSite(web.rules, second);
    expect(third.snapshot.gone).toEqual(['/moved', '/deleted']);
    routes['/deleted'] = 'back';
    expect((await crawlSite(web.rules, third)).snapshot.gone).toEqual(['/moved']);
  });
});

test('reads the encoding and language that a page declares', async () => {
  const latin = (html) => Buffer.from(html, 'latin1');
  const web = await serveRoutes({
    '/': `<html lang="es_CL"><title>Año &amp; día</title>${linksTo('/meta', '/header')}`,
    '/meta': latin('<meta charset="iso-8859-1">niño'),
    '/header': answer(
      200,
      { 'content-type': 'text/html; charset=latin1', 'content-language': 'fr' },
      latin('été'),
    ),
  });
  expect((await crawlSite(web.rules)).snapshot.pages).toMatchObject([
    { title: 'Año & día', language: 'es-CL' },
    { text: 'niño' },
    { text: 'été', language: 'fr' },
  ]);
});

test('reads a page that Windows serves once, and the pages of a wiki that has no parameter names', async () => {
  const web = await serveRoutes({
    '/': linksTo('/Cart.aspx', '/cart.ASPX', '/wiki.pl?Tea', '/wiki.pl?Cups&sort=1'),
    '*': 'text',
  });
  const crawl = await crawlSite({ ...web.rules, keepParameters: ['/wiki.pl?*'] });
  expect(urlsOf(crawl)).toEqual(['/', '/Cart.aspx', '/wiki.pl?Tea', '/wiki.pl?Cups']);
  expect(web.paths()).toContain('/wiki.pl?Cups');
});
