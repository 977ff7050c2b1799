import { setTimeout as sleep } from 'node:timers/promises';
import { readSessions } from '../../store/sessions/index.js';
import { DESKTOP_USER_AGENT } from './browser.js';

export function sendView(url, site, session, view = 'v1') {
  const events = [{ session, view, time: Date.now(), url: `${site.origins[0]}/${view}` }];
  return fetch(`${url}/beacon`, {
    method: 'POST',
    headers: { origin: site.origins[0], 'user-agent': DESKTOP_USER_AGENT },
    body: JSON.stringify({ site: site.name, sentAt: Date.now(), events }),
  }).then(async (response) => (await response.arrayBuffer(), response));
}

/** Visitors who browse until stopped, spread over the collectors, each sending a view until it is acknowledged. */
export function startVisitors(urls, site, count = 8) {
  const acknowledged = [];
  const waits = [];
  let refusals = 0;
  let stopped = false;
  const browsing = Array.from({ length: count }, async (_, visitor) => {
    for (let step = 0; !stopped;) {
      const [session, view] = [`visitor-${visitor}-${Math.floor(step / 5)}-session`, `v${step}`];
      const sent = performance.now();
      const response = await sendView(urls[step % urls.length], site, session, view).catch(() => undefined);
      waits.push(performance.now() - sent);
      if (response?.ok) {
        acknowledged.push(`${session}/${view}`);
        step++;
      } else refusals++;
      await sleep(response?.ok ? 5 : 100);
    }
  });
  const stop = async () => {
    stopped = true;
    await Promise.all(browsing);
    return { acknowledged, refusals, waits };
  };
  return { acknowledged, stop };
}

/** Acknowledged views that are not stored, and views that are stored twice. */
export async function audit(database, site, acknowledged) {
  const stored = new Set();
  const doubled = [];
  for await (const { id, views } of readSessions(database, site.name)) {
    if (!id.startsWith('visitor-')) continue;
    for (const { page } of views) {
      if (stored.has(id + page)) doubled.push(id + page);
      stored.add(id + page);
    }
  }
  return { lost: acknowledged.filter((view) => !stored.has(view)), doubled };
}
