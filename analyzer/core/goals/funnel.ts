import type { FunnelStep } from '../../../contract/report/index.js';
import { sum } from '../../../support/arrays.js';
import { Counter } from '../../../support/counter.js';
import type { Traffic } from '../traffic/index.js';
import { NEVER, type Reach } from './reach.js';
import { type Passage, viewAfter } from './steps.js';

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
      if (passage.first[session] !== NEVER) took.push(session);
    const wentOn = (session: number) =>
      goal.from[session] !== NEVER || later.some(({ last }) => last[session] > passage.first[session]);
    return { passage, took, lost: took.filter((session) => !wentOn(session)) };
  });
}

export function describeStep({ views, pages }: Traffic, { passage, took, lost }: StepSessions): FunnelStep {
  const next = new Counter();
  for (const session of lost) {
    const view = viewAfter(passage.last[session]);
    if (view < views.offsets[session + 1]) next.add(pages.names[views.items[view]]);
  }
  return {
    step: passage.name,
    visits: took.length,
    lost: lost.length,
    left: lost.length - sum(next.values()),
    wentTo: next
      .largestFirst()
      .slice(0, DESTINATIONS)
      .map(([page, visits]) => ({ page, visits })),
  };
}
