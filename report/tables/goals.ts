import { leakFilters } from '../../contract/filter.js';
import type { FunnelStep, GoalReport, Report } from '../../contract/report/index.js';
import { CELL, RANGE } from '../data-table.js';
import { table } from './table.js';

function ofEachGoal<Item>(itemsOf: (goal: GoalReport) => Item[]) {
  return ({ goals }: Report) =>
    goals.flatMap((goal) => itemsOf(goal).map((item) => ({ goal: goal.name, ...item })));
}

/** A funnel ends with the goal itself. */
function funnelRows({ funnel, target, reached }: GoalReport): (FunnelStep & { isGoal?: true })[] {
  const goal = { step: target, visits: reached, lost: 0, left: 0, wentTo: [], isGoal: true as const };
  return funnel.length > 0 ? [...funnel, goal] : [];
}

export const GOAL_TABLES = {
  goals: table(
    ({ goals }) =>
      goals.map((goal) => ({
        ...goal,
        day: goal.forecast?.day,
        week: goal.forecast?.week,
        weekValue: goal.forecast?.value?.week,
      })),
    {
      name: CELL,
      target: CELL,
      guessed: CELL,
      reached: CELL,
      value: CELL,
      rate: RANGE,
      day: RANGE,
      week: RANGE,
      weekValue: RANGE,
    },
    ({ name }) => ({ goal: name }),
  ),
  'goal-days': table(
    ofEachGoal(({ days }) => days),
    { goal: CELL, day: CELL, reached: CELL, value: CELL },
    ({ goal, day }) => ({ goal, from: day, to: day }),
  ),
  'goal-rates': table(
    (report) =>
      ofEachGoal(({ rates }) =>
        Object.entries(rates).flatMap(([by, rows]) =>
          rows.map((row) => ({
            by,
            ...row,
            key: by === 'group' ? report.groups.find(({ name }) => name === row.name)?.id : row.name,
          })),
        ),
      )(report),
    { goal: CELL, by: CELL, name: CELL, visits: CELL, reached: CELL, value: CELL, rate: RANGE },
    ({ by, key }) => ({ [by]: key }),
  ),
  funnel: table(
    ofEachGoal(funnelRows),
    {
      goal: CELL,
      step: CELL,
      visits: CELL,
      lost: CELL,
      left: CELL,
      wentTo: { '': (pages) => pages.map(({ page, visits }) => `${page} (${visits})`).join(', ') },
    },
    ({ goal, step, isGoal }) => (isGoal ? { goal } : { funnel: goal, did: 'step', at: [step] }),
  ),
  leaks: table(
    ofEachGoal(({ leaks }) => leaks),
    {
      goal: CELL,
      kind: CELL,
      at: CELL,
      from: CELL,
      device: CELL,
      visits: CELL,
      lost: CELL,
      usualRate: CELL,
      atStake: CELL,
    },
    (leak) => leakFilters(leak.goal, leak).came,
  ),
  'goal-checks': table(
    ofEachGoal(({ checks }) => checks),
    { goal: CELL, from: CELL, span: CELL, forecast: RANGE, reached: CELL },
  ),
};
