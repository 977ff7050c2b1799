import { SESSION_IDLE } from '../../../contract/session.js';
import { Counter } from '../../../support/counter.js';
import { readTags } from '../../campaigns.js';
import { parametersOf } from '../../parameters.js';
import { referringSite } from '../crowds/referrers.js';
import type { Visitor } from '../hits.js';

/** A few people click on an old advertisement again during a visit, and look as if they had followed a link. */
const MIN_CLICKED_SHARE = 0.02;

/** The parameters that people bring from elsewhere, and that none of the site's own links adds. */
export function arrivalTags(sample: Visitor[], ownSites: ReadonlySet<string>): Set<string> {
  const [arrived, entered, clicked] = [new Counter(), new Counter(), new Counter()];
  let hasClicks = false;
  for (const { hits } of sample) {
    for (const [index, { url, time, referrer, details }] of hits.entries()) {
      const before = time - hits[index - 1]?.time < SESSION_IDLE ? hits[index - 1] : undefined;
      if (hasClicks && !url.includes('?')) continue;
      const isReferred = referrer !== undefined && !referrer.startsWith('/');
      const isFromOutside =
        (isReferred && !ownSites.has(referringSite(referrer))) || readTags(url) !== undefined;
      const isClick = !isFromOutside && (before ?? referrer) !== undefined;
      hasClicks ||= isClick;
      if (!url.includes('?') || details?.isNamed) continue;
      // A script may hand a tag on from page to page.
      const handedOn = isClick ? parametersOf(referrer ?? before!.url) : undefined;
      const counter = isFromOutside ? arrived : isClick ? clicked : entered;
      for (const [name, value] of parametersOf(url)) if (handedOn?.get(name) !== value) counter.add(name);
    }
  }
  // Where nobody clicks at all, an entry without a referrer says nothing.
  if (hasClicks) arrived.addAll(entered);
  return new Set(
    [...arrived.keys()].filter((name) => clicked.of(name) < MIN_CLICKED_SHARE * arrived.of(name)),
  );
}
