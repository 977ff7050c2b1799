import { SESSION_IDLE } from '../../../contract/session.js';
import { Counter } from '../../../support/counter.js';

import type { Visitor } from '../hits.js';
import { pathOf, toLocation } from '../locations.js';
import { AT_ONCE } from '../order.js';

const MIN_REQUESTS = 10;
const NEARLY_ALWAYS = 0.7;

/** Paths that look like pages, but that browsers ask for or leave without a click. */
export interface AutomaticPaths {
  /** Frames, scripted images and API calls. */
  embedded: Set<string>;
  /** Pages that only send the browser on, by a script or a meta refresh. */
  forwarding: Set<string>;
}

interface PathUse {
  requests: number;
  reachedAtOnce: number;
  /** Requests that another followed within the visit. */
  left: number;
  leftAtOnceFor: Counter;
  /** Later clicks that named it as their referrer. */
  clickedFrom: number;
}

function watch(clients: Visitor[]): { uses: Map<string, PathUse>; steps: number; clicks: number } {
  const uses = new Map<string, PathUse>();
  const useOf = (path: string) => {
    let use = uses.get(path);
    if (!use)
      uses.set(
        path,
        (use = { requests: 0, reachedAtOnce: 0, left: 0, leftAtOnceFor: new Counter(), clickedFrom: 0 }),
      );
    return use;
  };
  const clickedFrom = new Counter();
  let steps = 0;
  let clicks = 0;
  for (const { hits } of clients) {
    let previous: PathUse | undefined;
    let opened = -Infinity;
    for (const [index, { url, time, referrer }] of hits.entries()) {
      const path = pathOf(url);
      const use = useOf(path);
      use.requests++;
      const gap = previous ? time - hits[index - 1].time : Infinity;
      if (previous && gap < SESSION_IDLE) {
        steps++;
        previous.left++;
        if (previous !== use) opened = time - gap;
        if (gap > AT_ONCE) clicks++;
        if (gap > AT_ONCE && referrer) clickedFrom.add(referrer);
        if (gap <= AT_ONCE && previous !== use) previous.leftAtOnceFor.add(path);
      }
      if (time - opened <= AT_ONCE) use.reachedAtOnce++;
      previous = use;
    }
  }
  for (const [referrer, count] of clickedFrom) {
    const use = uses.get(pathOf(toLocation(referrer) ?? ' '));
    if (use) use.clickedFrom += count;
  }
  return { uses, steps, clicks };
}

/** Nothing in their names gives these away, but their timing does. */
export function automaticPaths(clients: Visitor[]): AutomaticPaths {
  const { uses, steps, clicks } = watch(clients);
  const found: AutomaticPaths = { embedded: new Set(), forwarding: new Set() };
  // Where nobody ever pauses, haste says nothing.
  if (clicks < 0.1 * steps) return found;
  for (const [path, { requests, reachedAtOnce, left, leftAtOnceFor, clickedFrom }] of uses) {
    if (requests < MIN_REQUESTS) continue;
    if (reachedAtOnce >= NEARLY_ALWAYS * requests && clickedFrom < 0.1 * requests) found.embedded.add(path);
    // People click on from the page that they were sent to, but from the page that holds a frame.
    const forwards = [...leftAtOnceFor].some(
      ([next, count]) =>
        count >= Math.max(MIN_REQUESTS, NEARLY_ALWAYS * left) &&
        uses.get(next)!.clickedFrom > 2 * clickedFrom,
    );
    if (forwards) found.forwarding.add(path);
  }
  return found;
}
