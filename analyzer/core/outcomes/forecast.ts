import { sum } from '../../../support/arrays.js';
import { Feature, FeatureReader } from './features.js';
import { type Network, networkOdds } from './network.js';
import { sigmoid } from './odds.js';
import { type StoredTrails, Trails } from './trails.js';
import { treeOdds, type Trees } from './trees.js';
import type { Moment, Visit } from './visits.js';

/** Models whose corrections to the page's log odds are averaged. With none, the page's rate stands. */
export interface Ensemble {
  networks: Network[];
  trees: Trees[];
}

/** All that answering one question needs, as plain data. */
export interface Learned {
  trails: StoredTrails;
  /** By level of `Known`. Each was fitted without what its level lacks, so nothing missing is read as a value. */
  ensembles: Ensemble[];
}

export type Chances = Record<'trails' | 'counting', number>;

/** Answers one question: whether a visit leaves, or whether it reaches one goal. */
export class OutcomeForecast {
  private readonly trails: Trails;

  constructor(private readonly learned: Learned) {
    this.trails = new Trails(learned.trails);
  }

  /** The forecast that knows nothing of a visit. */
  get siteRate(): number {
    return this.trails.siteRate();
  }

  /** The chances at a visit's moments from `first` on. The moments must include the entry of each page. */
  along(visit: Visit, moments: readonly Moment[], first = 0): Chances[] {
    const { networks, trees } = this.learned.ensembles[visit.known];
    const reader = new FeatureReader(this.trails, visit);
    const { features } = reader;
    return moments.flatMap((moment, at) => {
      const cues = reader.read(moment);
      if (at < first) return [];
      const corrections = [
        ...networks.map((network) => networkOdds(network, features)),
        ...trees.map((some) => treeOdds(some, features)),
      ];
      return {
        trails: sigmoid(features[Feature.pageOdds] + sum(corrections) / Math.max(1, corrections.length)),
        counting: this.trails.countedRate(cues),
      };
    });
  }
}
