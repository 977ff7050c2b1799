import type { Forecast } from '../../../contract/report/index.js';
import { describeJourneys, type Membership, type PickedJourneys } from '../forecast/journeys.js';
import { forecastViews } from '../forecast/views.js';
import type { TrainingSplit } from '../forecasters/forecaster.js';
import { scoreHoldout } from './check.js';
import type { AnalysisContext } from './context.js';
import { choosePublished } from './publish.js';
import type { train } from './train.js';

/** Scores the training on the holdout, and settles whose forecast is published. */
export async function scoreAndForecast(
  context: AnalysisContext,
  { prepared, training: { holdout: trained }, picked }: Awaited<ReturnType<typeof train>>,
  { membership, shiftedAt }: { membership: Membership; shiftedAt?: number },
) {
  const { holdout, final } = prepared.splits;
  const forecastOf = ({ period }: TrainingSplit, journeys: PickedJourneys, since?: number): Forecast => ({
    ...describeJourneys(context, period, journeys, membership),
    views: forecastViews(context, period.until, since),
  });
  const scoring = context.runner.stage('Forecasting and scoring', [
    holdout && trained && picked.holdout
      ? scoreHoldout(context, holdout.period, trained, forecastOf(holdout, picked.holdout))
      : Promise.resolve(undefined),
  ]);
  const forecast = forecastOf(final, picked.final, shiftedAt);
  const [scoreboard] = await scoring;
  return { scoreboard, published: choosePublished(context, scoreboard), forecast };
}
