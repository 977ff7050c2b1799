import { once } from 'node:events';
import { createServer } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { claimNow, publishRun } from '../../store/runs/queue.js';

/** A site on loopback that takes `delay` ms over each page, and lists what it was asked for. */
export async function startSlowSite({ html, delay, headers = {} }) {
  const requests = [];
  const server = createServer((request, response) => {
    if (request.url === '/favicon.ico') return response.writeHead(204).end();
    const purpose = request.headers['sec-purpose'] ?? request.headers['x-moz'];
    requests.push(purpose ? `prefetch ${request.url}` : request.url);
    return void sleep(delay).then(() =>
      response
        .writeHead(200, { 'content-type': 'text/html; charset=utf-8', ...headers })
        .end(html(request.url)),
    );
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const close = () => server.close().closeAllConnections();
  return { origin: `http://127.0.0.1:${server.address().port}`, requests, close };
}

/** Publishes a run that holds only a table of next pages, given as `{from: {to: probability}}`. */
export async function publishNextPages(database, site, table) {
  const nextPages = Object.fromEntries(
    Object.entries(table).map(([page, next]) => [
      page,
      Object.entries(next).map(([url, probability]) => ({ url, probability })),
    ]),
  );
  const claim = await claimNow(database, { site, trigger: 'manual', startedAt: new Date() });
  const [report, model, paths] = [{ data: { sessionsNeeded: 0 } }, new Uint8Array(), new Uint8Array()];
  await publishRun(database, claim, { report, model, paths, nextPages });
}
