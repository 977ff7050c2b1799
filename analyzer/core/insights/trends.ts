import type { GoalReport, Insights } from '../../../contract/report/index.js';
import { sum } from '../../../support/arrays.js';
import type { AnalysisContext } from '../run/context.js';
import { calendarOf } from './calendar.js';
import { findChanges } from './changes.js';

/** The site's days, and what changed in them. */
export function describeDays(
  { traffic, coverage }: AnalysisContext,
  _goals: readonly GoalReport[],
): Pick<Insights, 'days' | 'changes'> {
  const calendar = calendarOf(traffic, coverage.timeZone, coverage.until);
  return {
    days: calendar.days.map((day, index) => {
      const [first, end] = calendar.firstSessions.slice(index, index + 2);
      const views = traffic.views.offsets[end] - traffic.views.offsets[first];
      return { day, sessions: end - first, views: views - sum(traffic.implied.subarray(first, end)) };
    }),
    changes: findChanges(traffic, calendar),
  };
}
