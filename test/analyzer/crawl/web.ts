import { once } from 'node:events';
import { createServer } from 'node:http';
import { onTestFinished } from 'vitest';

/** Serves until the running test ends. A route is HTML or a listener, and `*` takes what no other does. */
export async function serveRoutes(routes) {
  const requests = [];
  const server = createServer((request, response) => {
    requests.push(request);
    const route = routes[request.url] ?? routes['*'];
    if (typeof route === 'function') route(request, response);
    else response.writeHead(route === undefined ? 404 : 200, { 'content-type': 'text/html' }).end(route);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  const origin = `http://127.0.0.1:${server.address().port}`;
  return {
    origin,
    requests,
    paths: () => requests.map(({ url }) => url),
    rules: { origins: [origin], keepParameters: [] },
  };
}

export const answer =
  (status, headers = {}, body = '') =>
  (_, response) =>
    response.writeHead(status, headers).end(body);

export const linksTo = (...hrefs) => hrefs.map((href) => `<a href="${href}">link</a>`).join('');

export const HTML = { 'content-type': 'text/html' };

export const urlsOf = ({ snapshot }) => snapshot.pages.map(({ url }) => url);
