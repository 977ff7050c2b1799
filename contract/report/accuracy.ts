import type { Method } from '../method.js';

/** A measured figure and its 95% interval. */
export interface Estimate {
  value: number;
  low: number;
  high: number;
}

export type ForecasterName = Method | 'popularity' | 'transitions' | 'commonest';

/** Forecasts beside plain counting, on traffic later than any that they were trained on. */
export interface Scoreboard {
  /** The span of the later traffic. */
  from: string;
  to: string;
  /** Later visits of two or more pages that were scored, and their clicks. */
  sessions: number;
  clicks: number;
  /** The method's row is first in both tables. */
  nextPage: { forecaster: ForecasterName; hit1: Estimate; mrr: Estimate }[];
  /** The share of visits that the first `journeyCount` journeys explain, averaged over 0.5, 0.6 and 0.7. */
  journeys: { forecaster: ForecasterName; explained: Estimate }[];
  journeyCount: number;
  /** The method against the best baseline, by a paired test on the same visits. */
  verdict: Record<'nextPage' | 'journeys', 'better' | 'level' | 'worse'>;
  /** Expected calibration error of the next-page probabilities. */
  calibrationError: number;
  /** How many of the 80% ranges could be checked, and how many held the outcome. */
  ranges: Record<'journeys' | 'views', { checked: number; held: number }>;
  /** Loyola et al., section 4.4: journeys against the medoids of the later clusters, in both directions. */
  matches: {
    threshold: number;
    journeys: number;
    journeysMatched: number;
    clusters: number;
    clustersMatched: number;
  }[];
}

/** How a published forecast did against the visits that came after it. */
export interface ForecastCheck extends Scoreboard {
  publishedAt: string;
}

export interface Accuracy {
  /** This run's holdout: trained on the earlier visits, scored on the latest. */
  scoreboard?: Scoreboard;
  /** Whose forecast this run publishes. It is a baseline's where that clearly won on the holdout. */
  published: Record<'nextPage' | 'journeys', ForecasterName>;
  /** The last run's forecast, if visits have come since. It is also the last entry of `history`. */
  lastForecast?: ForecastCheck;
  /** Oldest first. */
  history: ForecastCheck[];
}
