import type { Forecast, ViewForecast } from '../../../contract/report/index.js';
import { indices, largest, sum } from '../../../support/arrays.js';
import { DAY } from '../../../support/time.js';
import type { AnalysisContext } from '../run/context.js';
import type { Traffic } from '../traffic/index.js';
import { sessionAt } from '../traffic/usual.js';
import { daysBefore, forecastSpan, WEEK } from './daily.js';

const PAGES_FORECAST = 50;

/** Views by page in the sessions that start from `from` up to `to`. */
export function viewsBetween(
  { views, start, implied, pages }: Traffic,
  from: number,
  to: number,
): Float64Array {
  const [first, end] = [sessionAt(start, from), sessionAt(start, to)];
  const counts = new Float64Array(pages.size);
  for (let view = views.offsets[first]; view < views.offsets[end]; view++) counts[views.items[view]]++;
  for (let session = first; session < end; session++)
    if (implied[session]) counts[views.items[views.offsets[session]]]--;
  return counts;
}

/** Views in the day and the week after `from`, going by the 24-hour days before it. */
export function forecastViews(
  { traffic, graph, coverage }: Pick<AnalysisContext, 'traffic' | 'graph' | 'coverage'>,
  from: number,
): Forecast['views'] {
  const recent = viewsBetween(traffic, Math.min(from, traffic.end) - 4 * WEEK * DAY, from);
  const seen = indices(recent.length).filter((page) => recent[page] > 0 && !graph.gone[page]);
  const pages = largest(seen, PAGES_FORECAST, (page) => recent[page]);
  const days = daysBefore(coverage, from, (start, end) => {
    const views = viewsBetween(traffic, start, end);
    return [sum(views), ...pages.map((page) => views[page])];
  });
  if (days.length === 0) return undefined;
  const [day, week] = [forecastSpan(days, 1), forecastSpan(days, WEEK)];
  const forecastOf = (column: number): ViewForecast => ({ day: day[column], week: week[column] });
  return {
    from: new Date(from).toISOString(),
    total: forecastOf(0),
    pages: pages
      .map((page, index) => ({ page: graph.names[page], ...forecastOf(index + 1) }))
      .sort((a, b) => b.week.expected - a.week.expected),
  };
}
