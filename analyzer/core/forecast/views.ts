import type { Forecast, ViewForecast } from '../../../contract/report/index.js';
import { indices, largest, sum } from '../../../support/arrays.js';
import { DAY } from '../../../support/time.js';
import type { AnalysisContext } from '../run/context.js';
import type { Census } from '../traffic/index.js';
import { NO_SECTION } from '../traffic/sections.js';
import { sessionAt } from '../traffic/usual.js';
import { dayOfShift, daysBefore, forecastSpan, SHARE_MEMORY, WEEK } from './daily.js';

const PAGES_FORECAST = 50;
/** With this share of the views, a page of a folded section is worth a forecast of its own. */
const LEAST_SHARE = 0.005;

/** Views by page in the sessions that start from `from` up to `to`. */
export function viewsBetween(
  { views, start, implied, pages }: Census,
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
  { whole: { traffic }, graph, coverage }: Pick<AnalysisContext, 'whole' | 'graph' | 'coverage'>,
  from: number,
  shiftedAt?: number,
): Forecast['views'] {
  const recent = viewsBetween(traffic, Math.min(from, traffic.end) - 4 * WEEK * DAY, from);
  const { names, ofPage, isFolded } = traffic.sections;
  const least = LEAST_SHARE * sum(recent);
  const gone = new Set(graph.names.filter((_, page) => graph.gone[page]));
  const seen = indices(recent.length).filter(
    (page) => recent[page] > (isFolded[ofPage[page]] ? least : 0) && !gone.has(traffic.pages.names[page]),
  );
  const folded = indices(names.length).filter((section) => isFolded[section]);
  const pages = largest(seen, PAGES_FORECAST, (page) => recent[page]);
  const days = daysBefore(coverage, from, (start, end) => {
    const views = viewsBetween(traffic, start, end);
    const bySection = new Float64Array(names.length);
    for (let page = 0; page < views.length; page++)
      if (ofPage[page] !== NO_SECTION) bySection[ofPage[page]] += views[page];
    return [sum(views), ...pages.map((page) => views[page]), ...folded.map((section) => bySection[section])];
  });
  if (days.length === 0) return undefined;
  const [day, week] = [1, WEEK].map((span) =>
    forecastSpan(days, span, SHARE_MEMORY, dayOfShift(days, from, shiftedAt)),
  );
  const forecastOf = (column: number): ViewForecast => ({ day: day[column], week: week[column] });
  return {
    from: new Date(from).toISOString(),
    total: forecastOf(0),
    pages: pages
      .map((page, index) => ({ page: traffic.pages.names[page], ...forecastOf(index + 1) }))
      .sort((a, b) => b.week.expected - a.week.expected),
    sections: folded.map((section, index) => ({
      page: names[section],
      ...forecastOf(pages.length + index + 1),
    })),
  };
}
