import type { GoalReport } from '../../../contract/report/index.js';
import { calendarOf } from '../insights/calendar.js';
import type { AnalysisContext } from '../run/context.js';
import { findSteps } from './find-steps.js';
import { forecastGoal, totalsBetween } from './forecast.js';
import { describeStep, followFunnel } from './funnel.js';
import { findLeaks } from './leaks.js';
import { breakdownsOf, rateOf } from './rates.js';
import { CONVERSIONS_NEEDED, type RunGoal } from './reach.js';
import { passageOf, stepOf } from './steps.js';

export interface GoalInput {
  /** By session: an index into `groups`. */
  groupOfSession: Uint8Array;
  groups: readonly { name: string }[];
  /** Of the last run, whose forecasts are checked. */
  previous?: readonly GoalReport[];
}

function describeGoal({ traffic, coverage }: AnalysisContext, goal: RunGoal, input: GoalInput): GoalReport {
  const { name, target, steps, guessed } = goal;
  const { visits, reached, value } = totalsBetween(traffic, goal, -Infinity, Infinity);
  const conversionsNeeded = Math.max(0, CONVERSIONS_NEEDED - reached);
  const isEnough = conversionsNeeded === 0;
  // The owner's own steps are only counted, so they need no evidence.
  const passages =
    steps?.map((step) => passageOf(traffic, goal, stepOf(traffic, step))) ??
    (isEnough ? findSteps(traffic, goal) : []);
  const funnel = followFunnel(goal, passages);
  return {
    name,
    target,
    steps,
    guessed,
    reached,
    value,
    rate: rateOf(reached, visits),
    conversionsNeeded,
    days: calendarOf(traffic, coverage).map(({ day, from, to }) => {
      const totals = totalsBetween(traffic, goal, from, to);
      return { day, reached: totals.reached, value: totals.value };
    }),
    ...forecastGoal(
      traffic,
      goal,
      coverage,
      input.previous?.find((earlier) => earlier.target === target),
    ),
    rates: isEnough ? breakdownsOf(traffic, goal, input) : {},
    funnel: funnel.map((step) => describeStep(traffic, step)),
    leaks: isEnough ? findLeaks(traffic, goal, funnel) : [],
  };
}

export function describeGoals(context: AnalysisContext, input: GoalInput): GoalReport[] {
  return context.goals.map((goal) => describeGoal(context, goal, input));
}
