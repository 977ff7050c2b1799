import { LEADING_JOURNEYS, pickJourneys } from '../forecast/journeys.js';
import type { Prepared } from '../forecasters/forecaster.js';
import { LEARNERS } from '../forecasters/index.js';
import type { AnalysisContext } from './context.js';
import type { Model } from './model.js';

/** Trains the site's method, and picks each split's journeys alongside. */
export async function train(context: AnalysisContext, prepared: Prepared, last?: Model) {
  const { method, journeys } = context.settings;
  const { splits } = prepared;
  const [training, holdout, final] = await Promise.all([
    LEARNERS[method].train(context, prepared, last?.method === method ? last.learned : undefined),
    splits.holdout && pickJourneys(context, splits.holdout.period, LEADING_JOURNEYS),
    pickJourneys(context, splits.final.period, journeys),
  ]);
  return { ...training, picked: { holdout, final } };
}
