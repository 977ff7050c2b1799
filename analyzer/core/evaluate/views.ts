import type { Forecast } from '../../../contract/report/index.js';
import { sum } from '../../../support/arrays.js';
import { DAY, HOUR } from '../../../support/time.js';
import { holds } from '../forecast/ranges.js';
import { viewsBetween } from '../forecast/views.js';
import type { AnalysisContext } from '../run/context.js';

/** Whether each range for page views held, of those whose time has passed. */
export function checkViews(
  { traffic, coverage: { until } }: AnalysisContext,
  views: Forecast['views'],
): boolean[] {
  if (!views) return [];
  const from = Date.parse(views.from);
  return (['day', 'week'] as const).flatMap((span) => {
    const to = from + (span === 'day' ? DAY : 7 * DAY);
    // A night's run may start a little earlier than the last, and clock changes move it by an hour.
    if (to > until + 1.5 * HOUR || from < traffic.start[0]) return [];
    const counts = viewsBetween(traffic, from, to);
    const viewsOf = (page: string): number => counts[traffic.pages.find(page) ?? -1] ?? 0;
    return [
      holds(views.total[span], sum(counts)),
      ...views.pages.map((page) => holds(page[span], viewsOf(page.page))),
    ];
  });
}
