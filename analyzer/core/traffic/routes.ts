import { Sequences } from '../../../support/sequences.js';
import type { Movement } from './fold.js';
import { NO_PARENT } from './index.js';
import { walksOf } from './walks.js';

/** Page ids, each opened from the one before. */
export type Route = readonly number[];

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

/** `sessionsTaking` for many routes of two or more pages in one pass, over the first so many sessions. */
export function takersOfEach(
  { views, parent }: Pick<Movement, 'views' | 'parent'>,
  routes: readonly Route[],
  sessionCount = views.count,
): number[][] {
  // A tree of the routes read backwards, since a view knows only where it came from.
  interface Ending {
    before: Map<number, Ending>;
    takers?: number[];
  }
  const root: Ending = { before: new Map() };
  const lengthen = ({ before }: Ending, page: number): Ending =>
    before.get(page) ?? before.set(page, { before: new Map() }).get(page)!;
  const takers = routes.map((route) => (route.reduceRight(lengthen, root).takers ??= []));
  for (let session = 0; session < sessionCount; session++) {
    for (let last = views.offsets[session] + 1; last < views.offsets[session + 1]; last++) {
      let ending: Ending | undefined = root;
      for (let view = last; ending && view !== NO_PARENT; view = parent[view]) {
        ending = ending.before.get(views.items[view]);
        if (ending?.takers && ending.takers.at(-1) !== session) ending.takers.push(session);
      }
    }
  }
  return takers;
}

/** Some sessions by themselves, numbered from zero. */
export function sessionsAlone(movement: Movement, sessions: readonly number[]): Omit<Movement, 'pages'> {
  const { views, parent } = movement;
  const own = Sequences.from(sessions.map((session) => views.at(session)));
  const ownParent = new Int32Array(own.items.length);
  for (const [index, session] of sessions.entries()) {
    const shift = views.offsets[session] - own.offsets[index];
    for (let view = own.offsets[index]; view < own.offsets[index + 1]; view++)
      ownParent[view] = parent[view + shift] === NO_PARENT ? NO_PARENT : parent[view + shift] - shift;
  }
  return { views: own, parent: ownParent, walks: walksOf(movement, sessions) };
}
