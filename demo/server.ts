import { createHash } from 'node:crypto';
import type { RequestListener } from 'node:http';
import { NOT_FOUND, pageRenderer } from './html.js';
import type { SimulatedSite } from './site.js';

/** Serves a simulated site, with `head`, such as the tracker's script tag, on every page. */
export function siteListener(site: SimulatedSite, head = ''): RequestListener {
  const render = pageRenderer(site, head);
  const pages = new Map(site.pages.map((page) => [page.url, page]));
  return (request, response) => {
    const page = pages.get(request.url!.replace(/\/?(\?.*)?$/, '') || '/');
    const html = render(page ?? NOT_FOUND);
    const etag = `"${createHash('sha1').update(html).digest('base64url')}"`;
    const status = !page ? 404 : request.headers['if-none-match'] === etag ? 304 : 200;
    response.writeHead(status, { 'content-type': 'text/html; charset=utf-8', etag }).end(html);
  };
}
