import type { VisitFilter } from '../../../contract/filter.js';
import type { FunnelAnswer } from '../../../contract/traffic.js';
import { cents } from '../goals/forecast.js';
import { describeStep } from '../goals/funnel.js';
import { NEVER } from '../goals/reach.js';
import { funnelOf, goalNamed } from './behaviours.js';
import { sessionsPassing } from './filter.js';
import type { Paths } from './paths.js';

export function countFunnel(paths: Paths, given: VisitFilter): Omit<FunnelAnswer, 'from' | 'to'> {
  const filter = { ...given, funnel: given.funnel || paths.goals.at(0)?.name };
  const goal = goalNamed(paths, filter.funnel);
  const sessions = sessionsPassing(paths, filter);
  const passes = new Uint8Array(paths.views.count);
  let [conversions, value] = [0, 0];
  for (const session of sessions) {
    passes[session] = 1;
    if (goal.from[session] !== NEVER) conversions++;
    value += goal.value[session];
  }
  const among = (all: number[]) => all.filter((session) => passes[session]);
  return {
    goal: goal.name,
    target: goal.target,
    visits: sessions.length,
    conversions,
    value: cents(value),
    steps: funnelOf(paths, goal).map(({ passage, took, lost }) =>
      describeStep(paths, { passage, took: among(took), lost: among(lost) }),
    ),
  };
}
