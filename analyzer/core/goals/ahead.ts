import { eventOf } from '../../../contract/goal.js';
import type { Traffic } from '../traffic/index.js';
import { CONVERSIONS_NEEDED, type RunGoal, sessionsReaching } from './reach.js';

/** For the latest views: whether the visit had a goal still ahead of it, and then reached it. */
export interface GoalAhead {
  name: string;
  byView: Uint8Array;
}

export const Ahead = { missed: 0, reached: 1, alreadyBehind: 2 } as const;

/** Nothing where there is no goal, or too few conversions for an estimate. */
export function goalAhead({ views }: Traffic, goal: RunGoal | undefined): GoalAhead | undefined {
  const converting = goal ? sessionsReaching(goal) : [];
  if (!goal || converting.length < CONVERSIONS_NEEDED) return undefined;
  const byView = new Uint8Array(views.items.length);
  // A page that is the goal counts as reaching it.
  const own = Number(eventOf(goal.target) === undefined);
  for (const session of converting) {
    byView.fill(Ahead.reached, views.offsets[session], goal.from[session] + own);
    byView.fill(Ahead.alreadyBehind, goal.from[session] + own, views.offsets[session + 1]);
  }
  return { name: goal.name, byView };
}
