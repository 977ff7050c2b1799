import { LEADING_JOURNEYS, pickJourneys } from '../forecast/journeys.js';
import type { Prepared } from '../forecasters/forecaster.js';
import { LEARNERS } from '../forecasters/index.js';
import { trainOutcomes } from '../outcomes/index.js';
import type { PageText } from '../text/terms.js';
import { checkLastForecast } from './check.js';
import type { AnalysisContext } from './context.js';
import type { RunInput } from './input.js';
import { periodsOf, prepare } from './prepare.js';

/**
 * Trains the site's method and the outcomes, picks journeys and checks the last forecast. Each begins as soon as
 * it can, so that no thread waits. `meanwhile` is this thread's own work, once the visits are grouped.
 */
export async function train<Found>(
  context: AnalysisContext,
  pages: PageText[],
  previous: RunInput['previous'],
  meanwhile: (prepared: Prepared) => Found,
) {
  const { graph, runner, settings } = context;
  const last = previous?.model;
  const reading = runner.run('readText', { pages, links: graph.links });
  const periods = periodsOf(context);
  const picking = Promise.all([
    periods.holdout && pickJourneys(context, periods.holdout, LEADING_JOURNEYS),
    pickJourneys(context, periods.final, settings.journeys),
  ]);
  const preparing = prepare(context, periods, reading, last?.groups ?? []);
  const [[holdout, final], outcomes, lastForecast, prepared, training, found] = await Promise.all([
    picking,
    reading.then((text) => trainOutcomes(context, text, periods.holdout?.sessions)),
    last && reading.then((text) => checkLastForecast(context, text, previous.report, last)),
    preparing,
    preparing.then((ready) =>
      LEARNERS[settings.method].train(
        context,
        ready,
        last?.method === settings.method ? last.learned : undefined,
      ),
    ),
    preparing.then(meanwhile),
  ]);
  return { prepared, training, picked: { holdout, final }, outcomes, lastForecast, found };
}
