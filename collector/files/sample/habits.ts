import { Counter } from '../../../support/counter.js';
import type { Visitor } from '../hits.js';
import { pathOf } from '../locations.js';
import { hasSign, Sign } from '../robots.js';

const MIN_CLIENTS = 30;

/** Rates are taken from the most active people, so the rest are never held to more than this. */
export const NEARLY_ALL = 0.8;

export const loadsAssets = (visitor: Visitor) =>
  visitor.hits.some(({ time }) => hasSign(visitor, Sign.asset, time));

const browses = ({ hits }: Visitor) => hits.some(({ url }) => url !== hits[0].url);

/** The set of pages that a visitor found. */
export function routeOf({ hits }: Visitor): string {
  const found = hits.filter(({ notFound }) => !notFound).map(({ url }) => pathOf(url));
  return [...new Set(found)].sort().join(' ');
}

function shareOf(clients: Visitor[], hasHabit: (visitor: Visitor) => boolean): number {
  return clients.length < MIN_CLIENTS ? 0 : clients.filter(hasHabit).length / clients.length;
}

/** Each set of pages counts once, so a crowd that acts alike weighs as one visitor, however large it is. */
function shareOfRoutes(clients: Visitor[], hasHabit: (visitor: Visitor) => boolean): number {
  const [takers, keepers] = [new Counter(), new Counter()];
  for (const client of clients) {
    const route = routeOf(client);
    takers.add(route);
    if (hasHabit(client)) keepers.add(route);
  }
  let sum = 0;
  for (const [route, count] of keepers.largestFirst()) sum += count / takers.of(route);
  return sum / takers.size;
}

/** The share of people who have a habit. Robots can only lower it, so the highest estimate is the best. */
function usualRate(clients: Visitor[], hasHabit: (visitor: Visitor) => boolean): number {
  const share = shareOf(clients, hasHabit);
  const isWorthASecondLook = share < NEARLY_ALL && share * clients.length >= MIN_CLIENTS;
  return isWorthASecondLook ? Math.max(share, shareOfRoutes(clients, hasHabit)) : share;
}

/** How many people this log shows fetching images and styles. Few do where a CDN serves them. */
export function assetRate(clients: Visitor[]): number {
  const referred = clients.filter(({ hits }) => hits[0].referrer);
  return Math.max(usualRate(clients.filter(browses), loadsAssets), shareOf(referred, loadsAssets));
}

/** How many people it shows coming from one page to the next. None do where referrers are not logged. */
export function referrerRate(clients: Visitor[]): number {
  return usualRate(clients.filter(browses), ({ hits }) => hits.some((hit, at) => at > 0 && hit.referrer));
}
