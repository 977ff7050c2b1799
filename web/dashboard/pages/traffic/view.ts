// What the Traffic page shows, read from its address and written back to one.
import type { VisitFilter } from '../../../../contract/filter.js';
import type { Site } from '../../../../contract/site/index.js';
import { type Dimension, DIMENSIONS, type SeriesUnit } from '../../../../contract/traffic.js';
import { filterParameters, oneOf, visitFilter } from '../../../filter-parameters.js';
import { field, fields } from '../../../http.js';
import { wholeNumberIn } from '../../../parameters.js';
import { chosenPeriod, periodBetween, periodParameters } from '../../dates.js';
import { problemOf } from '../../forms.js';
import { type Calendar, type ChosenPeriod, daysIn, openingPeriod, type DateSpan } from '../../periods.js';
import { type Figure, FIGURE_NAMES } from './figures.js';

export const COMPARISONS = ['previous', 'year', 'none'] as const;

/** A longer period has more hours than a chart can show. */
export const MOST_DAYS_BY_HOUR = 31;

export const PAGE_DIMENSIONS: readonly Dimension[] = ['page', 'entry', 'exit'];

export interface TrafficView {
  period: ChosenPeriod;
  /** It has no dates. */
  filter: VisitFilter;
  compare: (typeof COMPARISONS)[number] | DateSpan;
  /** What the chart draws, and the tables show beside visits. */
  figure: Figure;
  /** Without it, the length of the period decides. */
  series?: SeriesUnit;
  /** The cards' open tabs. A card that has none here shows its first. */
  tabs: Dimension[];
  /** Asks for the funnel where there are too many visits to draw it at every click. */
  wantsFunnel: boolean;
  /** One whole table, in place of the chart and the cards. */
  table?: TableView;
}

export interface TableView {
  by: Dimension;
  search?: string;
  sort?: Figure;
  /** From 1. */
  sheet?: number;
}

/** What cannot be read is left at its default, and `problems` says why. */
export function readView(
  site: Site,
  query: object,
  calendar: Calendar,
): { view: TrafficView; problems: string[] } {
  const problems: string[] = [];
  function attempt<Value>(read: () => Value): Value | undefined {
    try {
      return read();
    } catch (error) {
      problems.push(problemOf(error));
      return undefined;
    }
  }
  const choice = <Choice extends string>(
    name: string,
    choices: readonly Choice[],
    source: unknown = query,
  ) => (field(source, name) ? attempt(() => oneOf(source, name, choices)) : undefined);
  const [compareFrom, compareTo] = [field(query, 'compare-from'), field(query, 'compare-to')];
  const search = field(query, 'search').trim() || undefined;
  const by = choice('table', DIMENSIONS);
  const view: TrafficView = {
    period: attempt(() => chosenPeriod(site, query, calendar)) ?? openingPeriod(calendar),
    filter: attempt(() => visitFilter(site, { ...query, from: '', to: '' })) ?? {},
    compare:
      (compareFrom || compareTo
        ? attempt(() => periodBetween(site, compareFrom || compareTo, compareTo || compareFrom))
        : choice('compare', COMPARISONS)) ?? 'previous',
    figure: choice('figure', FIGURE_NAMES) ?? 'visits',
    series: choice('series', ['day', 'hour'] as const),
    tabs: [...new Set(fields(query, 'tab'))].flatMap((tab) => choice('tab', DIMENSIONS, { tab }) ?? []),
    wantsFunnel: choice('show', ['funnel']) !== undefined,
    table: by && {
      by,
      // A pasted address finds its page.
      search:
        search && PAGE_DIMENSIONS.includes(by)
          ? attempt(() => visitFilter(site, { page: search }).page)
          : search,
      sort: choice('sort', FIGURE_NAMES),
      sheet: attempt(() => wholeNumberIn('sheet', field(query, 'sheet') || '1', 1, 1_000_000)),
    },
  };
  return { view, problems };
}

/** The inverse of `readView`. It leaves out the defaults, but for the dates. */
export function addressOf({
  period,
  filter,
  compare,
  figure,
  series,
  tabs,
  wantsFunnel,
  table,
}: TrafficView): URLSearchParams {
  const unless = <Value>(usual: Value, value: Value) => (value === usual ? undefined : value);
  const parameters = [
    ...Object.entries(periodParameters(period)),
    ...filterParameters(filter),
    ...Object.entries({
      ...(typeof compare === 'string'
        ? { compare: unless('previous', compare) }
        : { 'compare-from': compare.from, 'compare-to': compare.to }),
      figure: unless('visits', figure),
      series,
      show: wantsFunnel ? 'funnel' : undefined,
      table: table?.by,
      search: table?.search,
      sort: unless('visits', table?.sort),
      sheet: unless(1, table?.sheet)?.toString(),
    }),
    ...tabs.map((tab) => ['tab', tab]),
  ];
  return new URLSearchParams(parameters.filter((pair): pair is [string, string] => pair[1] !== undefined));
}

export const hrefOf = (view: TrafficView, changes: Partial<TrafficView>): string =>
  `?${addressOf({ ...view, ...changes })}`;

/** The same view from the top of its table, as it should be under other dates or filters. */
export const rewound = (view: TrafficView): TrafficView => ({
  ...view,
  table: view.table && { ...view.table, sheet: 1 },
});

export const datedFilter = (
  { filter, period }: TrafficView,
  { from, to }: DateSpan = period,
): VisitFilter => ({
  from,
  to,
  ...filter,
});

export function unitOf({ period, series }: TrafficView): SeriesUnit {
  const days = daysIn(period);
  return days > MOST_DAYS_BY_HOUR ? 'day' : (series ?? (days <= 2 ? 'hour' : 'day'));
}
