import type { PaperViews } from '../../../contract/report/index.js';
import type { Clustering } from '../cluster/index.js';
import type { GroupFindings } from '../groups/index.js';
import type { AnalysisContext } from '../run/context.js';
import type { SiteText } from '../text/index.js';
import type { Period } from '../traffic/period.js';
import type { Route } from '../traffic/routes.js';
import type { ColonyModel } from './colony/colony.js';

/** One period to train on. */
export interface TrainingSplit {
  period: Period;
  clustering: Clustering;
}

/** What every learner starts from. */
export interface Prepared {
  text: SiteText;
  /** `holdout` leaves the latest visits out, so that they can score it. A tiny site has none. */
  splits: { holdout?: TrainingSplit; final: TrainingSplit };
  findings: GroupFindings;
}

export interface Trained<Learned = unknown> {
  learned: Learned;
  /** Walks for the paper's validation. Without them, the journeys are validated. */
  artificialSessions?: Route[];
}

export interface Training<Learned = unknown> {
  holdout?: Trained<Learned>;
  final: Trained<Learned>;
  convergence: PaperViews['convergence'];
  /** μ of the largest group, unless `of` says whose it is. */
  textPreference: { of?: string; keywords: { word: string; before: number; after: number }[] };
}

/** A forecaster that needs training, and that a site can choose as its method. */
export interface Learner<Learned = unknown> {
  /** `last` is what it learned in the run before, which it may go on from. */
  train(context: AnalysisContext, prepared: Prepared, last?: Learned): Promise<Training<Learned>>;
  /** Counting is published in its place where that clearly won on the holdout. */
  yieldsToCounting: boolean;
  /** It needs all of a period's recent visits clustered. */
  trainsOnClusters?: boolean;
  /** Fits what a stored model learned to today's code, or throws a UserError. */
  restore?(learned: Learned): Learned;
  /** Artificial sessions of an earlier model on today's site. */
  walkAgain?(context: AnalysisContext, period: Period, text: SiteText, learned: Learned): Promise<Route[]>;
  /** The ants that can try a changed link. */
  colonyOf?(learned: Learned): ColonyModel;
}
