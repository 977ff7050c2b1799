import { memoizeText } from '../../../support/memo.js';
import type { Hit, Visitor } from '../hits.js';
import { hostOf, siteOf, targetOf, toLocation } from '../locations.js';

const parse = memoizeText((referrer) => {
  const location = toLocation(referrer);
  return location ? { site: siteOf(hostOf(location)), target: targetOf(location) } : { site: referrer };
}, 2_000_000);

export const referringSite = (referrer: string): string => parse(referrer).site;

/** Whether a request names its own address as its referrer. Only the site tells one home page from another. */
export function refersToItself({ url, referrer }: Hit, ownSites: ReadonlySet<string>): boolean {
  if (!referrer) return false;
  const { site, target } = parse(referrer);
  return target === targetOf(url) && (target !== '/' || ownSites.has(site));
}

/** Form spammers say that they come from the page that they ask for, though they never opened it. */
export function isSelfReferred({ hits }: Visitor, ownSites: ReadonlySet<string>): boolean {
  const opened = new Set<string>();
  for (const hit of hits) {
    if (!opened.has(hit.url) && refersToItself(hit, ownSites)) return true;
    opened.add(hit.url);
  }
  return false;
}
