import { MAX_CHOSEN } from '../../../contract/explore.js';
import type { VisitFilter } from '../../../contract/filter.js';
import { eventOf } from '../../../contract/goal.js';
import type { Site } from '../../../contract/site/index.js';
import { exploreParameters } from '../../parameters.js';
import { sitePath } from '../layout.js';

/** The pages at which the explorer best shows why these visits were picked. */
function trailOf({ did, at = [], saw, entry, exit }: VisitFilter): string[] {
  if (did === 'route' || did === 'turned-back') return at;
  if (did === 'detour' || did === 'long-way') return at.slice(0, 1);
  // Where `at` has two pages, the second is the one that the first was reached from.
  const pages = at.filter((step) => eventOf(step) === undefined).toReversed();
  return pages.length > 0 ? pages : [entry ?? saw ?? exit].filter((page) => page !== undefined);
}

/** The explorer, open on just these visits of a run. */
export function exploreHref(site: Site, runId: string, filter: VisitFilter): string {
  const chosen = trailOf(filter).slice(0, MAX_CHOSEN);
  const isEnd =
    filter.exit ||
    filter.did === 'dead-end' ||
    (chosen.length === 1 && /missing|broken|left/.test(filter.did ?? ''));
  const parameters = exploreParameters({
    run: runId,
    filter,
    chosen,
    direction: isEnd ? 'backward' : 'forward',
    sections: [...new Set(chosen.filter((page) => page.includes('*')))],
    rows: [],
  });
  return sitePath(site, `/explore?${parameters}`);
}
