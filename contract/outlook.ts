import type { Range } from './report/forecast.js';
import type { SeriesUnit } from './traffic.js';

/** What is forecast: all visits, and those that reach the main goal. No filter applies to either. */
export const MEASURES = ['visits', 'conversions'] as const;

export type Measure = (typeof MEASURES)[number];

/** How many days after today are forecast. */
export const DAYS_AHEAD = 7;

export interface OutlookQuery {
  /** The first and last day, in the site's zone, as a traffic answer gives them. */
  from: string;
  to: string;
  /** By day, unless it says otherwise. */
  series?: SeriesUnit;
}

/** The 80% ranges of one day or hour. `name` and `start` are those of the traffic's point. */
export interface OutlookPoint {
  name: string;
  start: number;
  visits: Range;
  /** Absent without a goal, or while too few visits have reached it. */
  conversions?: Range;
}

/** `below` and `above` are outside the 80% range, as one day in five is. `far-` is what an alert is sent for. */
export type Standing = 'far-below' | 'below' | 'within' | 'above' | 'far-above';

/** A count from a time up to now, beside its 80% range. */
export interface Pace {
  /** Milliseconds since 1970. */
  since: number;
  count: number;
  range: Range;
}

/** Today so far. */
export interface TodaysPace extends Pace {
  verdict: Standing;
  /** The range of the whole day, as it was forecast at midnight. */
  wholeDay: Range;
  /** With a `far-` verdict, the stretch that shows it best. It may be only the last hours, or begin yesterday. */
  evidence?: Pace;
}

export interface Outlook {
  /** The main goal, whose conversions are forecast. */
  goal?: string;
  /**
   * Oldest first, each as it was forecast from the days before it. Those with too little history are left out.
   * Where the dates include today, a series by day runs on for `DAYS_AHEAD` days after it. One by hour ends with today.
   */
  series: OutlookPoint[];
  /** Absent unless the dates include today, the tracker or the simulator feeds the site, and there is history enough. */
  today?: {
    /** Now, or on a simulated site the moment today at which the simulation ended. */
    until: number;
    visits: TodaysPace;
    conversions?: TodaysPace;
  };
}

/** What an alert tells: a count that is far outside its range. */
export interface Alert extends Range {
  measure: Measure;
  /** The goal's name, for conversions. */
  goal?: string;
  side: 'below' | 'above';
  /** The stretch that was counted, as ISO times. It ends when the alert was raised. */
  from: string;
  to: string;
  count: number;
}

/** What the owner has been told, and when. */
export type Told = Pick<Alert, 'measure' | 'side' | 'to'>;
