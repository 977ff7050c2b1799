import type { Trail } from '../hits.js';
import { pathOf } from '../locations.js';
import { hasSign, Sign } from '../robots.js';
import { commonestFirst, countUp } from './hosts.js';

const MIN_CLIENTS = 30;
const MIN_BROWSERS = 10;

export const loadsAssets = (trail: Trail) => trail.hits.some(({ time }) => hasSign(trail, Sign.asset, time));

/** Whether this log shows browsers fetching images and styles. It does not where a CDN serves them. */
export function browsersLoadAssets(clients: Trail[]): boolean {
  const browsing = clients.filter(({ hits }) => hits.some(({ url }) => url !== hits[0].url));
  const loading = browsing.filter(loadsAssets);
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
  return [...browsers.values()].some((count) => count >= MIN_BROWSERS && count > 0.9 * clients.length);
}
