// Serves a generated site from memory, in a process of its own. Arguments: pages, and kilobytes of template.
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { pageRenderer } from '../demo/html.js';
import { generateSite } from '../demo/index.js';

const [pages, kilobytes] = process.argv.slice(2).map(Number);
const site = generateSite({ pages });
const render = pageRenderer(site);
const card = (index: number): string =>
  `<div class="card card--wide" data-slot="${index}">\n  <a class="card__link" href="${site.pages[index % 40].url}">` +
  `<span>${site.pages[index % 40].title}</span></a>\n  <p class="card__text">Free delivery &amp; returns.</p>\n</div>\n`;
const template = Array.from({ length: Math.round((kilobytes * 1024) / card(9).length) }, (_, at) => card(at));
const bodies = new Map(
  site.pages.map((page) => [
    page.url,
    Buffer.from(render(page).replace('</main>', `${template.join('')}</main>`)),
  ]),
);

const server = createServer(({ url, headers }, response) => {
  const body = bodies.get(url!);
  if (!body || headers['if-none-match'] === '"1"') response.writeHead(body ? 304 : 404).end();
  else
    response
      .writeHead(200, { 'content-type': 'text/html', 'content-length': body.length, etag: '"1"' })
      .end(body);
}).listen(0, '127.0.0.1', () => {
  process.send!({ port: (server.address() as AddressInfo).port, paths: [...bodies.keys()] });
});
process.on('disconnect', () => process.exit());
