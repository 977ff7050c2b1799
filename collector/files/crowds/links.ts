import type { Visitor } from '../hits.js';
import { pathOf } from '../locations.js';
import { asksForBackDoor, hasEverLoadedAssets } from '../robots.js';
import type { Habit } from './index.js';
import { refersToItself } from './referrers.js';

/** A link in a mail names no referrer, and whoever finds it broken may type the site's address next. */
function mayComeFromMail(visitor: Visitor): boolean {
  const [entry] = visitor.hits;
  return entry.notFound || (!asksForBackDoor(visitor) && visitor.hits.every(({ url }) => url === entry.url));
}

/**
 * People get from the home page to another, or to a missing page, by a link, and their browsers name it.
 * That holds where assets are not logged, too.
 */
export function followingLinks(rate: number, ownSites: ReadonlySet<string>): Habit {
  const isKeptBy = (visitor: Visitor) =>
    visitor.hits.some((hit) => hit.referrer && !refersToItself(hit, ownSites)) ||
    hasEverLoadedAssets(visitor) ||
    mayComeFromMail(visitor);
  return {
    rate,
    isKeptBy,
    isExpectedOf: () => true,
    traitsOf(visitor) {
      const { hits } = visitor;
      const countsAll = pathOf(hits[0].url) === '/' || isKeptBy(visitor);
      const paths = new Set(
        hits.filter(({ notFound }) => countsAll || notFound).map(({ url }) => pathOf(url)),
      );
      paths.delete('/');
      return asksForBackDoor(visitor) ? [...paths, 'back door'] : [...paths];
    },
  };
}
