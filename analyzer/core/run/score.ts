import { BASELINES } from '../forecasters/counting/index.js';
import type { Prepared } from '../forecasters/forecaster.js';
import { LEARNERS } from '../forecasters/index.js';
import { scoreHoldout } from './check.js';
import type { AnalysisContext } from './context.js';
import { choosePublished, forecastOf, type Membership } from './publish.js';
import { train } from './train.js';

/** Scores the training on the holdout, and settles whose forecast is published. */
export async function scoreAndForecast(
  context: AnalysisContext,
  { splits: { holdout, final } }: Prepared,
  training: Awaited<ReturnType<typeof train>>,
  { membership, isEarly }: { membership: Membership; isEarly: boolean },
) {
  const { runner, settings } = context;
  const [scoreboard, ownJourneys] = await runner.stage('Forecasting and scoring', [
    scoreHoldout(context, holdout, training.holdout, membership),
    training.final.journeys,
  ]);
  const published = choosePublished(context, scoreboard);
  // With a handful of visits, ants would only make up variations on them.
  const isCounted =
    published.journeys !== settings.method || (LEARNERS[settings.method].yieldsToCounting && isEarly);
  const journeys = isCounted
    ? await BASELINES.commonest.journeys(context, final, training.final)
    : ownJourneys;
  return { scoreboard, published, forecast: forecastOf(context, final.period, journeys, membership) };
}
