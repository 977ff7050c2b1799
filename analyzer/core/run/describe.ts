import type { GoalReport, Insights } from '../../../contract/report/index.js';
import type { Snapshot } from '../../../contract/snapshot.js';
import { taskPagesOf } from '../goals/finish.js';
import { describeGoals, followShifts } from '../goals/index.js';
import { judgeBrokenSteps } from '../insights/broken-links.js';
import { findInsights } from '../insights/index.js';
import { describeDays } from '../insights/trends.js';
import { pathsOf, type RunFindings } from '../query/paths.js';
import type { AnalysisContext } from './context.js';

export interface DescriptionInput extends Pick<RunFindings, 'titles' | 'groups' | 'clusters'> {
  snapshot?: Snapshot;
  groupOfSession: Uint8Array;
  /** Of the last run, whose forecasts are checked. */
  previousGoals?: readonly GoalReport[];
}

/** All that the traffic says by itself, with no trained model. */
export function describeTraffic(context: AnalysisContext, input: DescriptionInput) {
  const { traffic, coverage } = context;
  const { snapshot, groups, groupOfSession } = input;
  const taskPages = taskPagesOf(traffic, context.goals);
  const brokenSteps = judgeBrokenSteps(traffic, snapshot);
  const described = describeGoals(context, { groupOfSession, groups, previous: input.previousGoals });
  const insights: Insights = {
    ...describeDays(context, described),
    ...findInsights(context, { snapshot, taskPages, brokenSteps }),
  };
  const goals = followShifts(context, described, insights.changes, input.previousGoals);
  const paths = pathsOf(traffic, {
    ...input,
    timeZone: coverage.timeZone,
    goals: goals.map(({ name, target, funnel }) => ({ name, target, steps: funnel.map(({ step }) => step) })),
    skimSeconds: insights.skimSeconds,
    oneIn: context.oneIn > 1 ? context.oneIn : undefined,
    // A visit belongs to the day of its first view.
    brokenSteps: brokenSteps.map((step) => ({ ...step, time: traffic.start[step.session] ?? step.time })),
  });
  return { taskPages, brokenSteps, goals, insights, paths };
}
