import { Counter } from '../../../support/counter.js';
import type { Visitor } from '../hits.js';
import { pathOf } from '../locations.js';
import { hasSign, Sign } from '../robots.js';

const MIN_CLIENTS = 30;
const MIN_BROWSERS = 10;

export const loadsAssets = (visitor: Visitor) =>
  visitor.hits.some(({ time }) => hasSign(visitor, Sign.asset, time));

/** Whether this log shows browsers fetching images and styles. It does not where a CDN serves them. */
export function browsersLoadAssets(clients: Visitor[]): boolean {
  const browsing = clients.filter(({ hits }) => hits.some(({ url }) => url !== hits[0].url));
  const loading = browsing.filter(loadsAssets);
  return browsing.length >= MIN_CLIENTS && loading.length >= 0.5 * browsing.length;
}

/** IIS ignores letter case. This gives each of its paths' commonest spelling, by the path in lower case. */
export function caselessSpellings(clients: Visitor[]): Map<string, string> {
  const counts = new Counter();
  for (const { hits } of clients) {
    for (const { url } of hits) if (/^[^?]*\.aspx?(?:\?|$)/i.test(url)) counts.add(pathOf(url));
  }
  return new Map(
    counts
      .largestFirst()
      .reverse()
      .map(([path]) => [path.toLowerCase(), path]),
  );
}

/** Whether many kinds of browser, and nearly all there are, share one address. */
export function hidesVisitors(clients: Visitor[]): boolean {
  const browsers = new Counter();
  for (const { key } of clients) browsers.add(key.split(' ')[0]);
  return [...browsers.values()].some((count) => count >= MIN_BROWSERS && count > 0.9 * clients.length);
}
