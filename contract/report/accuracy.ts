import type { Method } from '../method.js';

/** A measured figure and its 95% interval. */
export interface Estimate {
  value: number;
  low: number;
  high: number;
}

/** Who forecasts next pages. */
export type ForecasterName = Method | 'popularity' | 'transitions';

/** Where journeys come from: picked `routes`, or the baseline's `commonest` sessions. Older reports name their method. */
export type JourneySource = 'routes' | 'commonest' | Method;

/** With fewer later visits in which it happened, an outcome's chances are not judged. A site with a hundred conversions has them. */
export const FEWEST_HITS = 15;

export type OutcomeForecaster = 'trails' | 'counting';

/** How the chance of one outcome, stated on entering each page, did on later visits. */
export interface OutcomeScore {
  /** Later visits that were scored, and those of them in which it happened. */
  visits: number;
  hits: number;
  /** The share of the site-wide rate's log loss that each forecast removed: 0 knows nothing, and 1 knows all. */
  skill: Record<OutcomeForecaster, Estimate>;
  /** The trails' `skill` against counting's: a lead must pass a paired test and 0.01. With too few hits, no figure here bears a claim. */
  verdict: 'better' | 'level' | 'worse' | 'too-few';
  /** The trails' mean chance, and the share of those page entries after which it happened. */
  expected: number;
  observed: number;
  /** Expected calibration error of the trails' chances. */
  calibrationError: number;
}

export interface OutcomeRow extends OutcomeScore {
  /** The goal's name. Without one, the outcome is leaving. */
  goal?: string;
  /** Whose chances the run published. They are counting's where that clearly won on its holdout. */
  published: OutcomeForecaster;
}

/** Forecasts beside plain counting, on traffic later than any that they were trained on. */
export interface Scoreboard {
  /** The span of the later traffic. */
  from: string;
  to: string;
  /** Later visits of two or more pages that were scored, and their clicks. */
  sessions: number;
  clicks: number;
  /** Trailcast's row is first in both tables. */
  nextPage: { forecaster: ForecasterName; hit1: Estimate; mrr: Estimate }[];
  /** The share of visits that the first `journeyCount` journeys resemble, averaged over 0.5, 0.6 and 0.7. */
  journeys: { forecaster: JourneySource; explained: Estimate }[];
  journeyCount: number;
  /** Trailcast against the best baseline, by `mrr` and by `explained`. A lead must pass a paired test and 0.01. */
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
  /** Leaving, and then each goal that the forecast knew. Older reports have none. */
  outcomes?: OutcomeRow[];
}

/** How a published forecast did against the visits that came after it. */
export interface ForecastCheck extends Scoreboard {
  publishedAt: string;
}

export interface Accuracy {
  /** This run's holdout: trained on the earlier visits, scored on the latest. */
  scoreboard?: Scoreboard;
  /** Whose forecast this run publishes. Next pages are a baseline's where that clearly won on the holdout. */
  published: { nextPage: ForecasterName; journeys: JourneySource };
  /** The last run's forecast, if visits have come since. It is also the last entry of `history`. */
  lastForecast?: ForecastCheck;
  /** Oldest first. */
  history: ForecastCheck[];
}
