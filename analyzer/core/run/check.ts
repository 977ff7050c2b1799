import type { Forecast, ForecastCheck, Report, Scoreboard } from '../../../contract/report/index.js';
import { firstWhere } from '../../../support/arrays.js';
import { scoreForecast } from '../evaluate/scoreboard.js';
import type { Trained } from '../forecasters/forecaster.js';
import { LEARNERS } from '../forecasters/index.js';
import { checkOutcomes } from '../outcomes/index.js';
import type { SiteText } from '../text/index.js';
import { type Period, periodOf } from '../traffic/period.js';
import type { AnalysisContext } from './context.js';
import type { Model } from './model.js';

/** Scores the last published forecast on the sessions that began after the last view that it knew. */
export async function checkLastForecast(
  context: AnalysisContext,
  text: SiteText,
  report: Report,
  model: Model,
): Promise<ForecastCheck | undefined> {
  const { traffic } = context;
  if (report.data.to === undefined || report.data.multiPageSessions === 0) return undefined;
  const knownUntil = Date.parse(report.data.to);
  const past = periodOf(
    context,
    firstWhere(traffic.start.length, (session) => traffic.start[session] > knownUntil),
  );
  const scoreboard = await scoreForecast(context, past, {
    forecasters: report.accuracy.published,
    model,
    forecast: report.forecast,
    artificialSessions: await LEARNERS[model.method].walkAgain?.(context, past, text, model.learned),
  });
  if (!scoreboard) return undefined;
  const outcomes = await checkOutcomes(context, text, model.outcomes, past.sessions);
  return { publishedAt: report.createdAt, ...scoreboard, outcomes };
}

/** Scores what was trained without the latest visits on those visits. */
export function scoreHoldout(
  context: AnalysisContext,
  period: Period,
  { learned, artificialSessions }: Trained,
  forecast: Forecast,
): Promise<Scoreboard | undefined> {
  const { graph, settings } = context;
  return scoreForecast(context, period, {
    forecasters: { nextPage: settings.method, journeys: 'routes' },
    model: { graph, counts: period.counts, learned },
    forecast,
    artificialSessions,
  });
}
