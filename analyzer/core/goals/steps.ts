import { eventOf } from '../../../contract/goal.js';
import { isThankYouPage } from './guess.js';
import { type Actions, eventsOfTarget, NEVER, pagesOfTarget, type Reach, type RunGoal } from './reach.js';

/** A step of a funnel, and which pages or event take it. */
export interface Step {
  name: string;
  /** It stands for a choice among the pages of a section. */
  isChoice?: boolean;
  /** By page id. */
  isPage?: Uint8Array;
  /** By an event's id. */
  isEvent?: boolean[];
}

/**
 * Where each session first and last took a step before the goal, or NEVER. Views and events share one scale:
 * a view's place is just after that of the events which came before it.
 */
export interface Passage extends Step {
  first: (session: number) => number;
  last: (session: number) => number;
}

const placeOfView = (view: number): number => view + 0.5;
/** The view that was entered next after a place. */
export const viewAfter = (place: number): number => Math.floor(place + 0.5);

/** By page id: whether it takes the step. */
function pagesOfStep(traffic: Actions, target: string): Uint8Array {
  const { names } = traffic.pages;
  // As a pattern, the home page would cover every `/?p=5` and `/#/route`.
  if (target === '/' && traffic.pages.find(target) !== undefined)
    return Uint8Array.from(names, (page) => Number(page === target));
  const isCovered = pagesOfTarget(traffic, target);
  // `/checkout/*` means the way to an order, and not the thanks for it.
  const isOnTheWay = isCovered.map((covered, page) => Number(covered && !isThankYouPage(names[page])));
  return isOnTheWay.includes(1) ? isOnTheWay : isCovered;
}

/** A step's name is all that it takes to find its visits again, whether the owner gave it or it was found. */
export function stepOf(traffic: Actions, target: string): Step {
  if (eventOf(target) === undefined) return { name: target, isPage: pagesOfStep(traffic, target) };
  return { name: target, isEvent: eventsOfTarget(traffic, target) };
}

/** The end of the views that a session entered with the goal still ahead. */
export const endOfWay = ({ views }: Pick<Actions, 'views'>, goal: Reach, session: number): number =>
  goal.from[session] === NEVER ? views.offsets[session + 1] : goal.from[session];

export function passageOf(traffic: Actions, goal: RunGoal, step: Step): Passage {
  const { views, events } = traffic;
  const { isEvent } = step;
  const isGoalPage = pagesOfTarget(traffic, goal.target);
  const isPage = step.isPage?.map((takes, page) => takes & ~isGoalPage[page]);
  const isGoal = eventsOfTarget(traffic, goal.target);
  const placeIn = (session: number, isFirst: boolean): number => {
    const end = endOfWay(traffic, goal, session);
    let place = NEVER;
    for (let view = views.offsets[session]; isPage && view < end; view++) {
      if (!isPage[views.items[view]]) continue;
      place = placeOfView(view);
      if (isFirst) break;
    }
    for (let event = events.offsets[session]; isEvent && event < events.offsets[session + 1]; event++) {
      if (isGoal[events.name[event]]) break;
      if (!isEvent[events.name[event]] || events.nextView[event] > end) continue;
      const order =
        (event - events.offsets[session]) / (events.offsets[session + 1] - events.offsets[session]);
      place = events.nextView[event] + order / 2;
      if (isFirst) break;
    }
    return place;
  };
  // A session is short, so looking again costs less than keeping two columns for each step.
  return {
    ...step,
    isPage,
    first: (session) => placeIn(session, true),
    last: (session) => placeIn(session, false),
  };
}
