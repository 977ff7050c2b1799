import type { ForecastCheck, Report, Scoreboard } from '../../../contract/report/index.js';
import { firstWhere } from '../../../support/arrays.js';
import { scoreForecast } from '../evaluate/scoreboard.js';
import type { TrainingSplit } from '../forecasters/forecaster.js';
import { LEARNERS } from '../forecasters/index.js';
import { checkOutcomes } from '../outcomes/index.js';
import type { SiteText } from '../text/index.js';
import { periodOf } from '../traffic/period.js';
import type { AnalysisContext } from './context.js';
import type { Model } from './model.js';
import { forecastOf, type Membership } from './publish.js';
import type { TrainedWithJourneys } from './train.js';

/** Scores the last published forecast on the sessions that began after the last view that it knew. */
export async function checkLastForecast(
  context: AnalysisContext,
  text: SiteText,
  report: Report,
  model: Model,
): Promise<ForecastCheck | undefined> {
  const { traffic, graph } = context;
  if (report.data.to === undefined || report.forecast.journeys.length === 0) return undefined;
  const knownUntil = Date.parse(report.data.to);
  const past = periodOf(
    context,
    firstWhere(traffic.start.length, (session) => traffic.start[session] > knownUntil),
  );
  const walked = await LEARNERS[model.method].walkAgain?.(context, past, text, model.learned);
  const artificialSessions =
    walked?.map((pages) => pages.map((page) => graph.names[page])) ??
    report.forecast.journeys.map(({ pages }) => pages);
  const scoreboard = await scoreForecast(context, past, {
    forecasters: report.accuracy.published,
    model,
    forecast: report.forecast,
    artificialSessions,
  });
  if (!scoreboard) return undefined;
  const outcomes = await checkOutcomes(context, text, model.outcomes, past.sessions);
  return { publishedAt: report.createdAt, ...scoreboard, outcomes };
}

/** Scores what was trained without the latest visits on those visits. */
export async function scoreHoldout(
  context: AnalysisContext,
  split: TrainingSplit | undefined,
  trained: TrainedWithJourneys | undefined,
  membership: Membership,
): Promise<Scoreboard | undefined> {
  if (!split || !trained) return undefined;
  const { graph, settings } = context;
  const { period } = split;
  const journeys = await trained.journeys;
  return scoreForecast(context, period, {
    forecasters: { nextPage: settings.method, journeys: settings.method },
    model: { graph, counts: period.counts, learned: trained.learned },
    forecast: forecastOf(context, period, journeys, membership),
    artificialSessions: (trained.artificialSessions ?? journeys).map((pages) =>
      pages.map((page) => graph.names[page]),
    ),
  });
}
