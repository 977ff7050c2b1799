import type { Forecast, Range, ViewForecast } from '../../../contract/report/index.js';
import { firstWhere, indices, largest, sum } from '../../../support/arrays.js';
import { DAY } from '../../../support/time.js';
import type { Traffic } from '../traffic/index.js';
import type { SiteGraph } from '../traffic/site-graph.js';
import { countRange, holds } from './ranges.js';

const WEEK = 7;
const DAYS_READ = 91;
const PAGES_FORECAST = 50;
const DAYS_REHEARSED = 42;
/** Half-lives in days: of the site's level, and of a page's share in it. */
const LEVEL_MEMORY = 3;
const SHARE_MEMORY = 5;
/** On a site this busy, a day without any view is a hole in the records. */
const BUSY_DAY = 30;
/** A visit often sees a page twice, so counts vary more than a Poisson's would. */
const CLUMPING = 1.3;
/** The error, as a part of the forecast, that is assumed until rehearsals have shown the site's own. */
const USUAL_ERROR = 0.3;
const USUAL_ERROR_REHEARSALS = 2;

/** Views by page in the sessions that start from `from` up to `to`. */
export function viewsBetween({ views, start, pages }: Traffic, from: number, to: number): Float64Array {
  const viewAt = (time: number): number =>
    views.offsets[firstWhere(start.length, (session) => start[session] >= time)];
  const counts = new Float64Array(pages.size);
  for (let view = viewAt(from), end = viewAt(to); view < end; view++) counts[views.items[view]]++;
  return counts;
}

/** A day's views: the site's first, then those of the pages that are forecast. Undefined for a hole. */
type Day = number[] | undefined;

/** The expected views of the `span` days after `days`: the recent level, shaped by the weekly rhythm. */
function expectedViews(days: readonly Day[], span: number): number[] {
  const known = days.flatMap((views, day) => (views ? [{ views, day, age: days.length - day }] : []));
  const ratios = indices(WEEK).map(() => ({ views: 0, usual: 0 }));
  for (const { views, day } of known.length >= WEEK ? known : []) {
    const first = Math.max(0, Math.min(day - 3, days.length - WEEK));
    const around = days.slice(first, first + WEEK).filter((other) => other !== undefined);
    ratios[day % WEEK].views += (views[0] + 1) / (sum(around.map(([total]) => total)) / around.length + 1);
    ratios[day % WEEK].usual++;
  }
  const rhythm = ratios.map(({ views, usual }) => (views + 0.5) / (usual + 0.5));
  const faded = (memory: number, valueOf: (day: (typeof known)[number]) => number): number =>
    sum(known.map((day) => 2 ** (-day.age / memory) * valueOf(day)));
  const level =
    faded(LEVEL_MEMORY, ({ views }) => views[0]) / faded(LEVEL_MEMORY, ({ day }) => rhythm[day % WEEK]);
  const total = level * sum(indices(span).map((ahead) => rhythm[(days.length + ahead) % WEEK]));
  const allViews = faded(SHARE_MEMORY, ({ views }) => views[0]) || 1;
  return known[0].views.map(
    (_, column) => (total * faded(SHARE_MEMORY, ({ views }) => views[column])) / allViews,
  );
}

function viewRange(expected: number, error: number): Range {
  return countRange(expected, CLUMPING * expected + (error * expected) ** 2);
}

/** The least error with which the ranges of past forecasts would have held eight actual counts in ten. */
function errorOf(rehearsals: readonly { expected: number; actual: number }[], independent: number): number {
  const heldWith = (error: number): number =>
    rehearsals.filter(({ expected, actual }) => holds(viewRange(expected, error), actual)).length;
  const shown = firstWhere(140, (percent) => heldWith(percent / 100) >= 0.8 * rehearsals.length) / 100;
  return (
    (shown * independent + USUAL_ERROR * USUAL_ERROR_REHEARSALS) / (independent + USUAL_ERROR_REHEARSALS)
  );
}

function forecastSpan(days: readonly Day[], span: number): Range[] {
  const rehearsals = indices(days.length - span + 1)
    .slice(-DAYS_REHEARSED)
    .flatMap((origin) => {
      const [past, coming] = [days.slice(0, origin), days.slice(origin, origin + span)];
      if (!past.some(Boolean) || !coming.every((day) => day !== undefined)) return [];
      return [
        expectedViews(past, span).map((expected, column) => ({
          expected,
          actual: sum(coming.map((views) => views[column])),
        })),
      ];
    });
  const independent = rehearsals.length / Math.sqrt(span);
  const siteError = errorOf(
    rehearsals.map(([site]) => site),
    independent,
  );
  const pageError = errorOf(
    rehearsals.flatMap((columns) => columns.slice(1)),
    independent,
  );
  return expectedViews(days, span).map((expected, column) =>
    viewRange(expected, column === 0 ? siteError : pageError),
  );
}

/** Views in the day and the week after `from`, going by the 24-hour days before it. */
export function forecastViews(traffic: Traffic, graph: SiteGraph, from: number): Forecast['views'] {
  const dayCount = Math.min(DAYS_READ, Math.floor((from - traffic.start[0]) / DAY));
  if (!(dayCount >= 1)) return undefined;
  const recent = viewsBetween(traffic, from - Math.min(dayCount, 4 * WEEK) * DAY, from);
  const seen = indices(recent.length).filter((page) => recent[page] > 0 && !graph.gone[page]);
  const pages = largest(seen, PAGES_FORECAST, (page) => recent[page]);
  const counted = indices(dayCount).map((day) => {
    const views = viewsBetween(traffic, from - (dayCount - day) * DAY, from - (dayCount - day - 1) * DAY);
    return [sum(views), ...pages.map((page) => views[page])];
  });
  const totals = counted.map(([total]) => total).filter(Boolean);
  if (totals.length === 0) return undefined;
  const days = counted.map((views) =>
    views[0] === 0 && sum(totals) / totals.length >= BUSY_DAY ? undefined : views,
  );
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
