import { eventMatcher, eventOf, type Goal } from '../../../contract/goal.js';
import { patternFinder } from '../../../contract/page/patterns.js';
import type { Traffic } from '../traffic/index.js';

/** All that it takes to tell who reached a goal or took a step. */
export type Actions = Pick<Traffic, 'pages' | 'views' | 'events'>;

export const NEVER = -1;
/** With fewer conversions than this, they are counted and nothing more is claimed. */
export const CONVERSIONS_NEEDED = 30;

/** Where the sessions reached a target: a page pattern or an event. */
export interface Reach {
  /**
   * By session: the first view that was entered with the target reached, or NEVER. For a page that is its own
   * view, and for an event the one after it, which may be the session's end. Earlier views still have it ahead.
   */
  from: Int32Array;
  /** By session: the summed value of the target's events. */
  value: Float64Array;
}

/** A goal of this run, with the sessions that reached it. */
export interface RunGoal extends Goal, Reach {
  guessed: boolean;
}

/** By page id: whether a page pattern covers it. */
export function pagesOfTarget({ pages }: Actions, target: string): Uint8Array {
  if (eventOf(target) !== undefined) return new Uint8Array(pages.size);
  const find = patternFinder([target]);
  return Uint8Array.from(pages.names, (page) => Number(find(page) === 0));
}

/** By an event's id: whether a target names it. */
export const eventsOfTarget = ({ events }: Actions, target: string): boolean[] =>
  events.names.names.map(eventMatcher(target));

export function reachOf(traffic: Actions, target: string): Reach {
  const { views, events } = traffic;
  const from = new Int32Array(views.count).fill(NEVER);
  const value = new Float64Array(views.count);
  if (eventOf(target) === undefined) {
    const isTarget = pagesOfTarget(traffic, target);
    for (let session = 0; session < views.count; session++) {
      for (let view = views.offsets[session + 1] - 1; view >= views.offsets[session]; view--)
        if (isTarget[views.items[view]]) from[session] = view;
    }
    return { from, value };
  }
  const isTarget = eventsOfTarget(traffic, target);
  for (let session = 0; session < views.count; session++) {
    for (let event = events.offsets[session]; event < events.offsets[session + 1]; event++) {
      if (!isTarget[events.name[event]]) continue;
      if (from[session] === NEVER) from[session] = events.nextView[event];
      value[session] += events.value[event];
    }
  }
  return { from, value };
}

/** The sessions that reached it, oldest first. */
export function sessionsReaching({ from }: Reach): number[] {
  const sessions: number[] = [];
  for (let session = 0; session < from.length; session++) if (from[session] !== NEVER) sessions.push(session);
  return sessions;
}
