import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { forbidsFollowing } from '../../../analyzer/crawl/directives.js';
import { crawlSite } from '../../../analyzer/crawl/index.js';
import { isPublicAddress } from '../../../analyzer/crawl/public-host.js';
import { RobotsFile } from '../../../analyzer/crawl/robots-file.js';
import { answer, HTML, linksTo, serveRoutes, urlsOf } from './web.js';

const SITE = { '/': linksTo('/open', '/private'), '/open': 'open', '/private': 'private' };
const RULES = 'User-agent: *\nDisallow: /private';

describe('directives', () => {
  test.each([
    ['index, follow, max-image-preview:none', false],
    ['max-snippet: -1 max-image-preview: none', false],
    ['googlebot: noindex, nofollow', false],
    ['googlebot: max-image-preview: large, none', false],
    ['otherbot: unavailable_after: Friday, 25-Jun-10 15:00:00 PST, nofollow', false],
    ['trailcastbot: max-image-preview:none', false],
    ['NONE', true],
    ['noindex nofollow', true],
    ['max-image-preview:large,nofollow', true],
    ['unavailable_after: Fri, 25 Jun 2010 15:00:00 GMT, nofollow', true],
    ['nofollow, googlebot: all', true],
    ['googlebot: all, TrailcastBot: noindex, nofollow', true],
  ])('%s', (directives, forbids) => expect(forbidsFollowing(directives)).toBe(forbids));

  test('each header and meta tag names its own robot', async () => {
    const tagged = (tags, href) => answer(200, { ...HTML, 'x-robots-tag': tags }, linksTo(href));
    const web = await serveRoutes({
      '/': `<meta name="robots" content="max-image-preview:none"><meta name="bingbot" content="none">${linksTo('/a', '/b')}`,
      '/a': tagged(['noarchive', 'otherbot: nofollow'], '/found'),
      '/b': tagged(['otherbot: noindex', 'nofollow'], '/left'),
      '/found': 'found',
      '/left': 'left',
    });
    expect(urlsOf(await crawlSite(web.rules))).toEqual(['/', '/a', '/b', '/found']);
  });
});

test.each([
  ['User-agent: *\nSitemap: /map.xml\nUser-agent: other\nDisallow: /a', '/a', false],
  ['User-agent: *\nDisallow:\nUser-agent: other\nDisallow: /a', '/a', true],
  ['User-agent: *\nDisallow: /\nUser-agent: TrailcastBot', '/a', true],
  ['user-agent: trailcastbot/1\rallow: /b\rUser-agent: TRAILCASTBOT\rdisallow: /a # no', '/a', false],
  ['User-agent: TrailcastBotanist\nDisallow: /', '/a', true],
  ['Disallow: /\nUser-agent: *', '/a', true],
  ['User-agent: *\nDisallow: /a\nAllow: /a', '/a', true],
  ['User-agent: *\nAllow: /a\nDisallow: /a/b', '/a/b', false],
  ['User-agent: *\nDisallow: /A', '/a', true],
  ['User-agent: *\nDisallow: /*.php$', '/a.php/b.php', false],
  ['User-agent: *\nDisallow: /*.php$', '/a.php?id=1', true],
  ['User-agent: *\nDisallow: /$', '/a', true],
  ['User-agent: *\nDisallow: /%62%61%7a', '/baz', false],
  ['User-agent: *\nDisallow: /~jo', '/%7ejo', false],
  ['User-agent: *\nDisallow: /ツ', '/%e3%83%84', false],
  ['User-agent: *\nDisallow: /a-%2A-%24', '/a-*-$', false],
  ['User-agent: *\nDisallow: /a/b', '/a%2Fb', true],
  ['User-agent: *\nDisallow: /*?size[]=', '/a?size[]=2', false],
  ['User-agent: *\nDisallow: /go?to=https://a', '/go?to=https%3A%2F%2Fa', false],
])('robots.txt %j on %s', (text, path, allows) => {
  expect(new RobotsFile(text).allows(new URL(path, 'https://example.com'))).toBe(allows);
});

describe('fetching robots.txt', () => {
  test.each([
    ['utf8', `${'# padding\n'.repeat(60_000)}${RULES}`],
    ['utf16le', RULES],
  ])('reads a file in %s with a byte order mark', async (encoding, text) => {
    const web = await serveRoutes({ ...SITE, '/robots.txt': Buffer.from(`\ufeff${text}`, encoding) });
    expect(urlsOf(await crawlSite(web.rules))).toEqual(['/', '/open']);
  });

  test('obeys the file that another origin holds, and sends it no credentials', async () => {
    const other = await serveRoutes({ '/robots.txt': RULES });
    const location = `${other.origin.replace('//', '//user:secret@')}/robots.txt`;
    const web = await serveRoutes({ ...SITE, '/robots.txt': answer(301, { location }) });
    expect(urlsOf(await crawlSite(web.rules))).toEqual(['/', '/open']);
    expect(other.requests.map(({ url, headers }) => [url, headers.authorization])).toEqual([
      ['/robots.txt', undefined],
    ]);
  });

  test.each([
    ['another private host', (origin) => `${origin.replace('127.0.0.1', 'localhost')}/robots.txt`],
    ['something else on this host', (origin) => `${origin}/status`],
    ['another protocol', (origin) => `${origin.replace('http', 'ftp')}/robots.txt`],
    ['a page that acts', () => '/logout'],
  ])('neither follows it to %s nor assumes leave', async (_, locationOn) => {
    const other = await serveRoutes({ '*': '' });
    const location = locationOn(other.origin);
    const web = await serveRoutes({ ...SITE, '/robots.txt': answer(302, { location }) });
    await expect(crawlSite(web.rules)).rejects.toThrow(/redirects to .*where the crawler may not go/);
    expect([...web.paths(), ...other.paths()]).toEqual(['/robots.txt']);
  });

  test('takes only an address on the open internet for public', () => {
    const closed = '10.0.0.1 192.168.1.1 169.254.0.1 100.64.0.1 0.0.0.0 ::1 fd00::1 ::ffff:10.0.0.1'.split(
      ' ',
    );
    expect([...closed, '93.184.216.34'].filter(isPublicAddress)).toEqual(['93.184.216.34']);
  });

  test('follows five redirects, and takes no leave from a sixth', async () => {
    const hop = (to) => answer(302, { location: `/${to}` });
    const routes = { ...SITE, '/robots.txt': hop(1), '/6': RULES };
    for (let at = 1; at < 6; at++) routes[`/${at}`] = hop(at + 1);
    const web = await serveRoutes(routes);
    await expect(crawlSite(web.rules)).rejects.toThrow('redirects more than 5 times');
    routes['/robots.txt'] = hop(2);
    expect(urlsOf(await crawlSite(web.rules))).toEqual(['/', '/open']);
  });

  test('what it disallows does not use up the limit of pages', async () => {
    const searches = Array.from({ length: 20 }, (_, at) => `/private/${at}`);
    const web = await serveRoutes({ ...SITE, '/robots.txt': RULES, '/': linksTo(...searches, '/open') });
    const crawl = await crawlSite(web.rules, undefined, { limits: { pages: 5 } });
    expect([urlsOf(crawl), crawl.snapshot.notes]).toEqual([['/', '/open'], []]);
  });
});

describe('sitemaps', () => {
  test('one that nests too deep is read as far as that, and the crawl says so', async () => {
    const routes = { '/': 'home', '/a': 'a' };
    const web = await serveRoutes(routes);
    routes['/sitemap.xml'] = gzipSync(`<urlset><url><loc>${web.origin}/a</loc></url>${'<url>'.repeat(1e6)}`);
    const crawl = await crawlSite(web.rules);
    expect(urlsOf(crawl)).toEqual(['/', '/a']);
    expect(crawl.snapshot.notes).toEqual([expect.stringContaining('more than 32 elements deep')]);

    routes['/sitemap.xml'] = `<html>${'<meta>'.repeat(50)}`;
    expect((await crawlSite(web.rules)).snapshot.notes).toEqual([]);
  });

  test('indexes within indexes end', async () => {
    const web = await serveRoutes({
      '/': 'home',
      '/robots.txt': '',
      '*': ({ url }, response) => response.end(`<sitemapindex><sitemap><loc>${url}x</loc></sitemap>`),
    });
    expect((await crawlSite(web.rules)).snapshot.notes).toEqual([
      expect.stringContaining('more than 5 deep'),
    ]);
    expect(web.paths().filter((path) => path.startsWith('/sitemap'))).toHaveLength(6);
  });
});
