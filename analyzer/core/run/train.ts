import type { Journeys, Prepared, Trained, TrainingSplit } from '../forecasters/forecaster.js';
import { LEARNERS } from '../forecasters/index.js';
import type { AnalysisContext } from './context.js';

export interface TrainedWithJourneys extends Trained {
  journeys: Promise<Journeys>;
}

/** Trains the site's method, and sets off the forecast of its journeys for each split. */
export async function train(context: AnalysisContext, prepared: Prepared) {
  const learner = LEARNERS[context.settings.method];
  const { splits } = prepared;
  const training = await learner.train(context, prepared);
  const withJourneys = (split: TrainingSplit, trained: Trained): TrainedWithJourneys => ({
    ...trained,
    journeys: learner.journeys(context, split, trained),
  });
  return {
    ...training,
    holdout: splits.holdout && training.holdout && withJourneys(splits.holdout, training.holdout),
    final: withJourneys(splits.final, training.final),
  };
}
