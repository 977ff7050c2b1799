import { once } from 'node:events';
import { createServer } from 'node:http';
import { pino } from 'pino';
import { onTestFinished } from 'vitest';
import { createApp } from '../../server/app.js';
import { readSessions } from '../../store/sessions/index.js';
import { DESKTOP_USER_AGENT } from './browser.js';
import { freshDatabase } from './database.js';

/** Serves on a free port until the running test ends. */
export async function listen(listener) {
  const server = createServer(listener).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return server.address().port;
}

export async function storedSessions(database, site) {
  const sessions = [];
  for await (const session of readSessions(database, site)) sessions.push(session);
  return sessions;
}

export function postBeacon(url, body, headers = {}) {
  return fetch(`${url}/beacon`, {
    method: 'POST',
    headers: { 'User-Agent': DESKTOP_USER_AGENT, ...headers },
    body: typeof body === 'string' || body instanceof Uint8Array ? body : JSON.stringify(body),
  });
}

/** A collector in this process. `intercept` stands in front of it, like a proxy. */
export async function startCollector({ database, options = {}, intercept = (_, __, pass) => pass() } = {}) {
  database ??= await freshDatabase();
  const logs = [];
  const logger = pino({}, { write: (line) => logs.push(line) });
  const capture = await createApp({ database, logger, settings: options });
  onTestFinished(() => capture.drain());
  const port = await listen((request, response) =>
    intercept(request, response, () => capture.listener(request, response)),
  );
  return { ...capture, database, logs, url: `http://127.0.0.1:${port}` };
}
