import type { Movement } from './fold.js';
import { NO_PARENT } from './index.js';

/**
 * The sessions that took a route, oldest first: somewhere in them, each of its pages was opened from the one
 * before. Pages that only follow each other in time, as in two tabs, are no step.
 */
export function sessionsTaking(
  { views, parent }: Pick<Movement, 'views' | 'parent'>,
  route: readonly number[],
): number[] {
  const endsAt = (last: number): boolean => {
    for (let view = last, at = route.length - 1; at >= 0; view = parent[view], at--)
      if (view === NO_PARENT || views.items[view] !== route[at]) return false;
    return true;
  };
  const sessions: number[] = [];
  for (let session = 0; session < views.count; session++) {
    let view = views.offsets[session];
    while (view < views.offsets[session + 1] && !endsAt(view)) view++;
    if (view < views.offsets[session + 1]) sessions.push(session);
  }
  return sessions;
}
