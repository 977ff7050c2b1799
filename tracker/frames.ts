import type { Command } from './api.js';
import { isOn } from './settings.js';

// Not `self`, which pages use as a variable's name.
const isFramed = window !== top;

/** Any look at a window of another origin throws. */
function isSameOrigin(other: Window): boolean {
  try {
    return other.origin === origin;
  } catch {
    return false;
  }
}

/** The outermost window of this origin, at any depth, even around another site's frame. */
function outermostOwnWindow(): Window {
  let outermost: Window = window;
  for (let outer: Window = window; outer !== top;) {
    outer = outer.parent;
    if (isSameOrigin(outer)) outermost = outer;
  }
  return outermost;
}

/** Its tracker may be yet to run. */
export const isTagged = (page: Window) =>
  !!(page.trailcast || page.document.querySelector('script[src*="tracker.js"]'));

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

/** The page's own tracker applies its consent and exclusions. It may be yet to load, or never come. */
export const pushTo = (page: Window, command: unknown) =>
  (page.trailcast ??= [] as Command[]).push(command as Command);

/** Only the collector knows which other origins are the site's. Not every browser lists them. */
export function foreignAncestors(): string[] | undefined {
  if (!isFramed || isOn('frame')) return;
  return [...(location.ancestorOrigins || document.referrer.match(/^\w+:..[^/]+/) || [])].filter(
    (ancestor) => ancestor !== origin,
  );
}
