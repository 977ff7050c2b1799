import { once } from 'node:events';
import { createServer } from 'node:http';
import { onTestFinished } from 'vitest';
import { sampleSite, simulate } from '../../demo/index.js';
import { siteListener } from '../../demo/server.js';
import { writeSessions } from '../../store/sessions/index.js';
import { addSite } from '../../store/sites/index.js';

/**
 * Serves the sample site on loopback, and adds it with simulated traffic. Setting `gate.open` to a promise
 * holds every request, and with them any run's crawl, until it resolves.
 */
export async function addSampleSite(
  database,
  { name = 'sample', addedAt = new Date(), settings = {}, ...traffic } = {},
) {
  const sample = sampleSite();
  const listener = siteListener(sample);
  const gate = { open: undefined, requests: 0 };
  const server = createServer((request, response) => {
    gate.requests++;
    void Promise.resolve(gate.open).then(() => listener(request, response));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const close = () => server.close().closeAllConnections();
  onTestFinished(close);
  const origins = [`http://127.0.0.1:${server.address().port}`];
  const site = await addSite(database, { name, origins, ...settings }, addedAt);
  await writeSessions(database, name, simulate(sample, { sessions: 1500, ...traffic }));
  return { site, sample, gate, close };
}
