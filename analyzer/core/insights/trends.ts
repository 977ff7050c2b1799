import type { GoalReport, Insights } from '../../../contract/report/index.js';
import { sum } from '../../../support/arrays.js';
import { findChanges } from '../changes/index.js';
import type { AnalysisContext } from '../run/context.js';
import { calendarOf } from './calendar.js';

/** The site's days, and what changed in them. */
export function describeDays(
  { whole, coverage }: AnalysisContext,
  goals: readonly GoalReport[],
): Pick<Insights, 'days' | 'changes'> {
  const { traffic } = whole;
  const calendar = calendarOf(traffic, coverage);
  return {
    days: calendar.map(({ day, first, end }) => {
      const views = traffic.views.offsets[end] - traffic.views.offsets[first];
      return { day, sessions: end - first, views: views - sum(traffic.implied.subarray(first, end)) };
    }),
    changes: findChanges(whole, goals, calendar),
  };
}
