import { SECOND, SESSION_IDLE } from '../../../contract/time.js';
import { pathOf } from '../locations.js';
import { hasSign, Sign } from '../robots.js';
import type { Trail } from '../trails.js';
import { commonestFirst, countUp } from './hosts.js';

/** Nobody reads a page and clicks on in this time. */
const AT_ONCE = 2 * SECOND;
const MIN_REQUESTS = 10;
const MIN_CLIENTS = 30;

/**
 * Paths that pages load by themselves, such as frames, scripted images and API calls: nothing in their
 * names gives them away, but they nearly always follow another request at once.
 */
export function embeddedPaths(clients: Trail[]): Set<string> {
  const requests = new Map<string, number>();
  const atOnce = new Map<string, number>();
  let steps = 0;
  let clicks = 0;
  for (const { hits } of clients) {
    let opener = -Infinity;
    let previousPath = '';
    for (const [index, { url, time }] of hits.entries()) {
      const path = pathOf(url);
      const gap = time - (hits[index - 1]?.time ?? -Infinity);
      if (gap < SESSION_IDLE) steps++;
      if (gap < SESSION_IDLE && gap > AT_ONCE) clicks++;
      if (index > 0 && path !== previousPath) opener = hits[index - 1].time;
      previousPath = path;
      countUp(requests, path);
      if (time - opener <= AT_ONCE) countUp(atOnce, path);
    }
  }
  // Where nobody ever pauses, haste says nothing.
  if (clicks < 0.1 * steps) return new Set();
  const embedded = [...requests].filter(
    ([path, count]) => count >= MIN_REQUESTS && (atOnce.get(path) ?? 0) >= 0.7 * count,
  );
  return new Set(embedded.map(([path]) => path));
}

/** Whether this log shows browsers fetching images and styles. It does not where a CDN serves them. */
export function browsersLoadAssets(clients: Trail[]): boolean {
  const browsing = clients.filter(({ hits }) => hits.some(({ url }) => url !== hits[0].url));
  const loading = browsing.filter((trail) => trail.hits.some(({ time }) => hasSign(trail, Sign.asset, time)));
  return browsing.length >= MIN_CLIENTS && loading.length >= 0.5 * browsing.length;
}

/** IIS ignores letter case. This gives each of its paths' commonest spelling, by the path in lower case. */
export function caselessSpellings(clients: Trail[]): Map<string, string> {
  const counts = new Map<string, number>();
  for (const { hits } of clients) {
    for (const { url } of hits) if (/^[^?]*\.aspx?(?:\?|$)/i.test(url)) countUp(counts, pathOf(url));
  }
  return new Map(
    commonestFirst(counts)
      .reverse()
      .map((path) => [path.toLowerCase(), path]),
  );
}

/** Whether many kinds of browser, and nearly all there are, share one address. */
export function hidesVisitors(clients: Trail[]): boolean {
  const browsers = new Map<string, number>();
  for (const { key } of clients) countUp(browsers, key.split(' ')[0]);
  return [...browsers.values()].some((count) => count >= MIN_REQUESTS && count > 0.9 * clients.length);
}
