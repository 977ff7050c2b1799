// Serves pages full of links that a crawl never follows, in a process of its own. Arguments: pages, and kind of link.
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';

const LINKS_A_PAGE = 4000;
const [pages, kind] = process.argv.slice(2);
const LINKS: Record<string, (id: string) => string> = {
  elsewhere: (id) => `href="https://elsewhere.invalid/share/${id}"`,
  filters: (id) => `href="/?colour=green&amp;size=${id}"`,
  nofollow: (id) => `href="/compare/${id}" rel="nofollow"`,
  disallowed: (id) => `href="/search/${id}"`,
};
const anchors = (count: number, attributes: (at: number) => string): string =>
  Array.from({ length: count }, (_, at) => `<a ${attributes(at)}>link</a>`).join('');

function bodyOf(path: string): string | undefined {
  if (path === '/robots.txt') return 'User-agent: *\nDisallow: /search/';
  if (path === '/') return anchors(Number(pages) - 1, (at) => `href="/page-${at}"`);
  if (!path.startsWith('/page-')) return undefined;
  return anchors(LINKS_A_PAGE, (at) => LINKS[kind](`things-like-those-of-${path.slice(1)}-number-${at}`));
}

const server = createServer(({ url }, response) => {
  const body = bodyOf(url!);
  response.writeHead(body ? 200 : 404, { 'content-type': 'text/html' }).end(body);
}).listen(0, '127.0.0.1', () => process.send!((server.address() as AddressInfo).port));
process.on('disconnect', () => process.exit());
