import type { Forecast } from '../../../contract/report/index.js';
import { sum } from '../../../support/arrays.js';
import { DAY } from '../../../support/time.js';
import { EARLINESS } from '../forecast/daily.js';
import { holds } from '../forecast/ranges.js';
import { viewsBetween } from '../forecast/views.js';
import type { AnalysisContext } from '../run/context.js';
import { isCovered } from '../traffic/coverage.js';

/** Whether each range for page views held, of those whose time has passed and is covered. */
export function checkViews(
  { whole: { traffic }, coverage }: AnalysisContext,
  views: Forecast['views'],
): boolean[] {
  if (!views) return [];
  const from = Date.parse(views.from);
  return (['day', 'week'] as const).flatMap((span) => {
    const to = from + (span === 'day' ? DAY : 7 * DAY);
    if (!isCovered(coverage, from, to, EARLINESS)) return [];
    const counts = viewsBetween(traffic, from, to);
    const viewsOf = (page: string): number => counts[traffic.pages.find(page) ?? -1] ?? 0;
    return [
      holds(views.total[span], sum(counts)),
      ...views.pages.map((page) => holds(page[span], viewsOf(page.page))),
    ];
  });
}
