import type { Forecast } from '../../../contract/report/index.js';
import { describeJourneys, type Membership, type PickedJourneys } from '../forecast/journeys.js';
import { forecastViews } from '../forecast/views.js';
import type { Prepared, TrainingSplit } from '../forecasters/forecaster.js';
import { scoreHoldout } from './check.js';
import type { AnalysisContext } from './context.js';
import { choosePublished } from './publish.js';
import type { train } from './train.js';

/** Scores the training on the holdout, and settles whose forecast is published. */
export async function scoreAndForecast(
  context: AnalysisContext,
  { splits: { holdout, final } }: Prepared,
  { holdout: trained, picked }: Awaited<ReturnType<typeof train>>,
  { membership, shiftedAt }: { membership: Membership; shiftedAt?: number },
) {
  const forecastOf = ({ period }: TrainingSplit, journeys: PickedJourneys, since?: number): Forecast => ({
    ...describeJourneys(context, period, journeys, membership),
    views: forecastViews(context, period.until, since),
  });
  const [scoreboard] = await context.runner.stage('Forecasting and scoring', [
    holdout && trained && picked.holdout
      ? scoreHoldout(context, holdout.period, trained, forecastOf(holdout, picked.holdout))
      : Promise.resolve(undefined),
  ]);
  return {
    scoreboard,
    published: choosePublished(context, scoreboard),
    forecast: forecastOf(final, picked.final, shiftedAt),
  };
}
