import type { Goal } from '../goal.js';
import type { Estimate } from './accuracy.js';
import type { Range } from './forecast.js';

/** How often the visits of one channel, campaign, entry page, device or group reached a goal. */
export interface ConversionRate {
  name: string;
  visits: number;
  reached: number;
  value: number;
  rate: Estimate;
}

export type Breakdown = 'channel' | 'source' | 'campaign' | 'entry' | 'device' | 'group';

/** A visit counts at each step that it took before the goal, whether or not it took the earlier ones. */
export interface FunnelStep {
  /** A page pattern, or `event:NAME`. */
  step: string;
  visits: number;
  /** Those that went on to no later step, nor to the goal. */
  lost: number;
  /** Of the lost: those that ended there, and the pages that the others opened next. */
  left: number;
  wentTo: { page: string; visits: number }[];
}

/** A place where visits on their way to the goal are lost far more often than at comparable ones. */
export interface Leak {
  /** Visits `leave` the site there, or `stall`: they take no later step of the funnel. */
  kind: 'leave' | 'stall';
  /** A page, or a step of the funnel. */
  at: string;
  /** Set where it concerns only visits from this page, or on this kind of device. */
  from?: string;
  device?: string;
  visits: number;
  lost: number;
  /** The share that is lost at the places, or on the devices, that it was compared with. */
  usualRate: number;
  /** The window's conversions that go with the excess. It is an association, and no promise. */
  atStake: number;
}

/** A forecast of a goal, beside what then happened. */
export interface GoalCheck {
  from: string;
  span: 'day' | 'week';
  forecast: Range;
  reached: number;
}

export interface GoalReport extends Goal {
  /** No goal was set, and this one is Trailcast's guess. */
  guessed: boolean;
  /** Visits that reached it, and the summed value of its events. */
  reached: number;
  value: number;
  /** Of all visits. */
  rate: Estimate;
  /** How many more conversions it takes to say more than counts. Until then there are no rates or leaks, and no funnel is found. */
  conversionsNeeded: number;
  /** Whole days in the site's time zone, oldest first. */
  days: { day: string; reached: number; value: number }[];
  /** Visits that will reach it in the day and the week after `from`. Absent with less than a day of traffic. */
  forecast?: { from: string; day: Range; week: Range; value?: { day: Range; week: Range } };
  /** Published forecasts whose time has not yet passed, and the checks of the others, oldest first. */
  pending: Omit<GoalCheck, 'reached'>[];
  checks: GoalCheck[];
  /** How the same method's ranges held on the window's own past days. */
  rehearsed: { checked: number; held: number };
  /** The surest high rate is first. Among entries, a folded section stands for its pages. */
  rates: Partial<Record<Breakdown, ConversionRate[]>>;
  funnel: FunnelStep[];
  /** By the conversions at stake. */
  leaks: Leak[];
}
