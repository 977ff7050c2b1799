import { withoutThrowing } from './console.js';
import { isOn } from './settings.js';

/** The outermost window of this origin, at any depth, even around another site's frame. */
function outermostOwnWindow(): Window {
  let outermost: Window = window;
  for (let outer: Window = window; outer !== top;) {
    outer = outer.parent;
    // Any look at a window of another origin throws.
    if (withoutThrowing(() => outer.document)) outermost = outer;
  }
  return outermost;
}

/** Its tracker may be yet to run. */
export const isTagged = (page: Window) =>
  page.trailcast || page.document.querySelector('script[src*="tracker.js"]');

/** A frameset's main frame, or all that an untagged shell shows. A preview leaves room for its editor. */
function standsFor(outer: Window): boolean {
  const share = (innerWidth * innerHeight) / (outer.innerWidth * outer.innerHeight);
  return frameElement?.tagName === 'FRAME' ? share > 0.5 : share > 0.9 && !isTagged(outer);
}

/** The site's page that this frame is a mere part of, if it is. */
export function findHostPage(): Window | undefined {
  const outer = outermostOwnWindow();
  if (outer !== window && !isOn('frame') && !standsFor(outer)) return outer;
}

/** Only the collector knows which other origins are the site's. Not every browser lists them. */
export function foreignAncestors(): string[] | undefined {
  if (window === top || isOn('frame')) return;
  return [...(location.ancestorOrigins || document.referrer.match(/^\w+:..[^/]+/) || [])].filter(
    (ancestor) => ancestor !== origin,
  );
}
