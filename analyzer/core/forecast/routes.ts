import { FEWEST_TAKERS } from '../../../contract/report/forecast.js';
import { type Lists, ownersOf } from '../../../support/sparse.js';
import { NO_PARENT } from '../traffic/index.js';
import type { Route } from '../traffic/routes.js';

const LONGEST_ROUTE = 20;

export interface TakenRoute {
  pages: Route;
  /** The sessions that took it, in rising order. */
  takers: number[];
}

/**
 * Every route of two or more pages that enough sessions took, and that avoids the barred pages.
 * Routes grow backwards, a page at a time, for as long as enough sessions came that way.
 */
export function commonRoutes(
  { views, parent }: { views: Lists; parent: Int32Array },
  isBarred: Uint8Array,
): TakenRoute[] {
  const sessionOf = ownersOf(views);
  const found: TakenRoute[] = [];
  const grow = (ending: Route, viewsBefore: Iterable<number>): void => {
    const byPage = new Map<number, number[]>();
    for (const view of viewsBefore) {
      if (view === NO_PARENT || isBarred[views.items[view]]) continue;
      const same = byPage.get(views.items[view]);
      if (same) same.push(view);
      else byPage.set(views.items[view], [view]);
    }
    for (const [page, starts] of byPage) {
      if (starts.length < FEWEST_TAKERS) continue;
      const takers = starts
        .map((view) => sessionOf[view])
        .filter((session, at, all) => session !== all[at - 1]);
      if (takers.length < FEWEST_TAKERS) continue;
      const pages = [page, ...ending];
      if (pages.length > 1) found.push({ pages, takers });
      if (pages.length < LONGEST_ROUTE)
        grow(
          pages,
          starts.map((view) => parent[view]),
        );
    }
  };
  grow([], parent.keys());
  return found;
}
