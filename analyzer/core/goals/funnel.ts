import type { FunnelStep } from '../../../contract/report/index.js';
import { sum } from '../../../support/arrays.js';
import { Counter } from '../../../support/counter.js';
import type { Steps } from '../traffic/fold.js';
import { NO_PARENT } from '../traffic/index.js';
import { type Actions, NEVER, type Reach } from './reach.js';
import { endOfWay, type Passage, viewAfter } from './steps.js';

const DESTINATIONS = 3;

/** The sessions that took a step, and those of them that went no further in the funnel. */
export interface StepSessions {
  passage: Passage;
  took: number[];
  lost: number[];
}

export function followFunnel(goal: Reach, passages: readonly Passage[]): StepSessions[] {
  return passages.map((passage, index) => {
    const later = passages.slice(index + 1);
    const took: number[] = [];
    for (let session = 0; session < goal.from.length; session++)
      if (passage.first(session) !== NEVER) took.push(session);
    const wentOn = (session: number) =>
      goal.from[session] !== NEVER || later.some(({ last }) => last(session) > passage.first(session));
    return { passage, took, lost: took.filter((session) => !wentOn(session)) };
  });
}

export function describeStep({ views, pages }: Actions, { passage, took, lost }: StepSessions): FunnelStep {
  const next = new Counter();
  for (const session of lost) {
    const view = viewAfter(passage.last(session));
    if (view < views.offsets[session + 1]) next.add(pages.names[views.items[view]]);
  }
  return {
    step: passage.name,
    visits: took.length,
    lost: lost.length,
    left: lost.length - sum([...next.values()]),
    wentTo: next
      .largestFirst()
      .slice(0, DESTINATIONS)
      .map(([page, visits]) => ({ page, visits })),
  };
}

/** Only the visits that came to each step from an earlier one. Those who land on a step are of another kind. */
export function alongTheWay(funnel: readonly StepSessions[]): StepSessions[] {
  return funnel.map(({ passage, took, lost }, index) => {
    const earlier = funnel.slice(0, index).map((step) => step.passage.first);
    const cameAlong = (session: number): boolean =>
      index === 0 ||
      earlier.some((first) => first(session) !== NEVER && first(session) < passage.last(session));
    return { passage, took: took.filter(cameAlong), lost: lost.filter(cameAlong) };
  });
}

/** Calls back with each view by which a visit clicked through to a page for the first time, with the goal ahead. */
export function eachArrival(
  traffic: Steps,
  goal: Reach,
  meet: (view: number, session: number, hasLeft: boolean) => void,
): void {
  const { views, parent, pages } = traffic;
  const lastSession = new Int32Array(pages.size).fill(-1);
  for (let session = 0; session < views.count; session++) {
    const end = endOfWay(traffic, goal, session);
    for (let view = views.offsets[session]; view < end; view++) {
      const isFirstSight = lastSession[views.items[view]] !== session;
      lastSession[views.items[view]] = session;
      if (isFirstSight && parent[view] !== NO_PARENT)
        meet(view, session, goal.from[session] === NEVER && view === end - 1);
    }
  }
}
