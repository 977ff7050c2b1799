import type { VisitFilter } from './filter.js';
import type { Goal } from './goal.js';
import type { FunnelStep } from './report/goals.js';

/** What traffic can be split by. Each is a filter too, which takes the name of a row. */
export const DIMENSIONS = [
  'page',
  'section',
  'entry',
  'exit',
  'channel',
  'source',
  'campaign',
  'event',
  'goal',
  'device',
  'browser',
  'system',
  'country',
] as const;

export type Dimension = (typeof DIMENSIONS)[number];

/** The licence of the countries' data asks for this link on any page that shows them. */
export const COUNTRY_CREDIT = { text: 'IP Geolocation by DB-IP', url: 'https://db-ip.com' };

/** The most days that a series may span. */
export const LONGEST_SERIES = { day: 3700, hour: 93 };

export type SeriesUnit = keyof typeof LONGEST_SERIES;

export interface TableQuery {
  by: Dimension;
  /** Keeps the rows whose name or title holds this text, in any letter case and with or without accents. */
  search?: string;
  /** Without it, the table is whole. */
  limit?: number;
}

export interface TrafficQuery {
  /** Without `from` it begins with the first visit, and without `to` it ends today. */
  filter: VisitFilter;
  tables?: TableQuery[];
  series?: SeriesUnit;
  /** Leaves out the visits that began at this time or later, in milliseconds since 1970. */
  until?: number;
}

/** Under a `page` or `section` filter, and in such a row, views and engaged time are those of its pages alone. */
export interface TrafficFigures {
  visits: number;
  /** Reloads count. Missing pages do not. */
  views: number;
  /** The share of visits that saw no second page, from 0 to 1. Null without visits. */
  onePageShare: number | null;
  /** The mean for a visit, over those that have any. Null where none has, as in a log. */
  engagedSeconds: number | null;
  /** Visits that reached the answer's `goal`, and the summed value of its events. */
  conversions: number;
  value: number;
}

/** Its figures are the totals that filtering by it gives. */
export interface TrafficRow extends TrafficFigures {
  /** A country goes by its two-letter code. */
  name: string;
  /** A page's title or a country's English name, where that is known. */
  title?: string;
}

export interface TrafficTable {
  by: Dimension;
  /** The most visits first. */
  rows: TrafficRow[];
  /** How many rows there are without the limit. */
  rowCount: number;
}

/** The visits that began in one day or hour. */
export interface TrafficPoint extends TrafficFigures {
  /** On the site's clock: `2026-10-25`, or `2026-10-25T02:00+01:00` for an hour. */
  name: string;
  /** Milliseconds since 1970. */
  start: number;
}

export interface TrafficAnswer extends TrafficFigures {
  /** The first and last day, in the site's zone. */
  from: string;
  to: string;
  /** The site's goals, or else guesses. The main one is first. */
  goals: (Pick<Goal, 'name' | 'target'> & { guessed: boolean })[];
  /** Whose conversions are counted: the filter's `goal`, or else its `funnel`, or else the main one. */
  goal?: string;
  /** In the order asked for. */
  tables: TrafficTable[];
  /** Every day or hour of the dates, oldest first, also those that are empty or still to come. */
  series?: TrafficPoint[];
}

/** The way to the goal that the filter's `funnel` names, or else to the main one, among the filter's visits. */
export interface FunnelAnswer extends Pick<
  TrafficAnswer,
  'from' | 'to' | 'visits' | 'conversions' | 'value'
> {
  goal: string;
  target: string;
  steps: FunnelStep[];
}
