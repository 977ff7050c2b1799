import { Counter } from '../../../support/counter.js';
import type { Visitor } from '../hits.js';
import { hostOf, pathOf, siteOf, targetOf, toLocation } from '../locations.js';

/** The hosts that the files name as serving their views, the busiest first. */
export function servingHosts(sample: Visitor[]): string[] {
  const counts = new Counter();
  for (const { hits } of sample) {
    for (const { url, details } of hits) if (url[0] !== '/' && !details?.isNamed) counts.add(hostOf(url));
  }
  return counts.largestFirst().map(([host]) => host);
}

/**
 * Most logs never say whose they are. A referring site is the log's own if its pages keep turning out to
 * be pages that the same visitor has opened here.
 */
export function ownReferringSites(sample: Visitor[]): string[] {
  const sites = new Map<string, { deep: number; deepMatches: number; home: number; homeMatches: number }>();
  const parsed = new Map<string, { site: string; path: string; target: string } | null>();
  for (const { hits } of sample) {
    const opened = new Set<string>();
    for (const [index, { url, referrer }] of hits.entries()) {
      if (!referrer) continue;
      if (opened.size === 0) for (const hit of hits) opened.add(pathOf(hit.url));
      if (!parsed.has(referrer)) {
        const location = toLocation(referrer);
        parsed.set(
          referrer,
          location
            ? { site: siteOf(hostOf(location)), path: pathOf(location), target: targetOf(location) }
            : null,
        );
      }
      const from = parsed.get(referrer);
      if (!from?.site) continue;
      const tally = sites.get(from.site) ?? { deep: 0, deepMatches: 0, home: 0, homeMatches: 0 };
      sites.set(from.site, tally);
      // One script may serve all of a site's pages.
      const isOtherPage = from.path !== pathOf(url) || (from.target !== '/' && from.target !== targetOf(url));
      const matches = Number(index > 0 && opened.has(from.path) && isOtherPage);
      // Other sites reveal only their origin, which looks like any home page.
      if (from.target === '/')
        [tally.home, tally.homeMatches] = [tally.home + 1, tally.homeMatches + matches];
      else [tally.deep, tally.deepMatches] = [tally.deep + 1, tally.deepMatches + matches];
    }
  }
  return [...sites]
    .filter(
      ([, { deep, deepMatches, home, homeMatches }]) => deepMatches > 0.2 * deep || homeMatches > 0.7 * home,
    )
    .map(([site]) => site);
}
