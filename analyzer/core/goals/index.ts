import type { Changes, GoalReport, Leak } from '../../../contract/report/index.js';
import { lastShift } from '../changes/shifts.js';
import { calendarOf } from '../insights/calendar.js';
import type { AnalysisContext } from '../run/context.js';
import { findSteps } from './find-steps.js';
import { forecastGoal, totalsBetween } from './forecast.js';
import { describeStep, followFunnel } from './funnel.js';
import { findLeaks } from './leaks.js';
import { breakdownsOf, rateOf, ratesByGroup } from './rates.js';
import { CONVERSIONS_NEEDED, type RunGoal } from './reach.js';
import { passageOf, type Step, stepOf } from './steps.js';

export interface GoalInput {
  /** By session: an index into `groups`. */
  groupOfSession: Uint8Array;
  groups: readonly { name: string }[];
  /** Of the last run, whose forecasts are checked. */
  previous?: readonly GoalReport[];
}

const earlierOf = ({ target }: RunGoal, previous: GoalInput['previous']) =>
  previous?.find((earlier) => earlier.target === target);

/** Leaks lie between pages, which only the sample tells. */
function leaksOf({ traffic, goals }: AnalysisContext, index: number, steps: readonly Step[]): Leak[] {
  const goal = goals[index];
  const passages = steps.map(({ name, isChoice }) =>
    passageOf(traffic, goal, { ...stepOf(traffic, name), isChoice }),
  );
  return findLeaks(traffic, goal, followFunnel(goal, passages));
}

function describeGoal(context: AnalysisContext, index: number, input: GoalInput): GoalReport {
  const {
    whole: { traffic, goals },
    coverage,
  } = context;
  const goal = goals[index];
  const { name, target, steps, guessed } = goal;
  const { visits, reached, value } = totalsBetween(traffic, goal, -Infinity, Infinity);
  const conversionsNeeded = Math.max(0, CONVERSIONS_NEEDED - reached);
  const isEnough = conversionsNeeded === 0;
  // The owner's own steps are only counted, so they need no evidence.
  const passages =
    steps?.map((step) => passageOf(traffic, goal, stepOf(traffic, step))) ??
    (isEnough ? findSteps(traffic, goal) : []);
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
    ...forecastGoal(traffic, goal, coverage, earlierOf(goal, input.previous)),
    rates: isEnough
      ? { ...breakdownsOf(traffic, goal), group: ratesByGroup(context.traffic, context.goals[index], input) }
      : {},
    funnel: followFunnel(goal, passages).map((step) => describeStep(traffic, step)),
    leaks: isEnough ? leaksOf(context, index, passages) : [],
  };
}

export function describeGoals(context: AnalysisContext, input: GoalInput): GoalReport[] {
  return context.goals.map((_, index) => describeGoal(context, index, input));
}

/** Forecasts anew the goals whose level has shifted, which shows only once their funnels are known. */
export function followShifts(
  { whole: { traffic, goals }, coverage }: AnalysisContext,
  reports: readonly GoalReport[],
  changes: Changes,
  previous: GoalInput['previous'],
): GoalReport[] {
  return goals.map((goal, index) => {
    const shiftedAt = lastShift(changes, coverage.timeZone, goal.name);
    if (shiftedAt === undefined) return reports[index];
    return {
      ...reports[index],
      ...forecastGoal(traffic, goal, coverage, earlierOf(goal, previous), shiftedAt),
    };
  });
}
