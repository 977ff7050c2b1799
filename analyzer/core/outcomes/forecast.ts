import { Feature, FeatureReader } from './features.js';
import { type OutcomeNetwork, networkOdds } from './network.js';
import { sigmoid } from './odds.js';
import { type StoredTrails, OutcomeTrails } from './trails.js';
import { treeOdds, type Trees } from './trees.js';
import type { Moment, Visit } from './visits.js';

/** One fit's correction to the page's log odds: the network's, averaged with the trees' where it has them. */
export interface Fit {
  network: OutcomeNetwork;
  trees?: Trees;
  /** Its say among the fits of its level. */
  weight: number;
}

function correctionOf(fits: readonly Fit[], features: Float32Array): number {
  let [total, weights] = [0, 0];
  for (const { network, trees, weight } of fits) {
    const odds = networkOdds(network, features);
    total += weight * (trees ? (odds + treeOdds(trees, features)) / 2 : odds);
    weights += weight;
  }
  return weights > 0 ? total / weights : 0;
}

/** All that answering one question needs, as plain data. */
export interface LearnedOutcome {
  trails: StoredTrails;
  /** By level of `Known`. Each was fitted without what its level lacks, so nothing missing is read as a value. */
  fits: Fit[][];
}

export type Chances = Record<'trails' | 'counting', number>;

/** Answers one question: whether a visit leaves, or whether it reaches one goal. */
export class OutcomeForecast {
  private readonly trails: OutcomeTrails;

  constructor(private readonly learned: LearnedOutcome) {
    this.trails = new OutcomeTrails(learned.trails);
  }

  /** The forecast that knows nothing of a visit. */
  get siteRate(): number {
    return this.trails.siteRate();
  }

  /** The chances at a visit's moments from `first` on. The moments must include the entry of each page. */
  along(visit: Visit, moments: readonly Moment[], first = 0): Chances[] {
    const fits = this.learned.fits[visit.known];
    const reader = new FeatureReader(this.trails, visit);
    const { features } = reader;
    return moments.flatMap((moment, at) => {
      const cues = reader.read(moment);
      if (at < first) return [];
      return {
        trails: sigmoid(features[Feature.pageOdds] + correctionOf(fits, features)),
        counting: this.trails.countedRate(cues),
      };
    });
  }
}
