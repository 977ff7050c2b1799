import type { ForecastCheck, Report, Scoreboard } from '../../../contract/report/index.js';
import { firstWhere } from '../../../support/arrays.js';
import { scoreForecast } from '../evaluate/scoreboard.js';
import { releaseAnts } from '../forecasters/paper/train.js';
import type { SiteText } from '../text/index.js';
import { periodOf } from '../traffic/period.js';
import type { Study } from './context.js';
import type { Course, Trained } from './methods.js';
import type { Model } from './model.js';
import { forecastOf, type Membership } from './publish.js';

/** Scores the last published forecast on the sessions that began after the last view that it knew. */
export async function checkLastForecast(
  study: Study,
  text: SiteText,
  report: Report,
  model: Model,
): Promise<ForecastCheck | undefined> {
  const { traffic, graph } = study;
  if (report.data.to === undefined || report.forecast.journeys.length === 0) return undefined;
  const knownUntil = Date.parse(report.data.to);
  const past = periodOf(
    study,
    firstWhere(traffic.start.length, (session) => traffic.start[session] > knownUntil),
  );
  const { learning } = model;
  const artificialSessions =
    learning.method === 'paper'
      ? (await releaseAnts(study, past, text, learning.ants)).journeys.map((pages) =>
          pages.map((page) => graph.names[page]),
        )
      : report.forecast.journeys.map(({ pages }) => pages);
  const scoreboard = await scoreForecast(study, past, {
    forecasters: report.accuracy.published,
    model,
    forecast: report.forecast,
    artificialSessions,
  });
  return scoreboard && { publishedAt: report.createdAt, ...scoreboard };
}

/** Scores what was trained without the latest visits on those visits. */
export async function putToTrial(
  study: Study,
  course: Course | undefined,
  trained: Trained | undefined,
  membership: Membership,
): Promise<Scoreboard | undefined> {
  if (!course || !trained) return undefined;
  const { graph, settings } = study;
  const { period } = course;
  const journeys = await trained.journeys;
  return scoreForecast(study, period, {
    forecasters: { nextPage: settings.method, journeys: settings.method },
    model: { graph, counts: period.counts, learning: trained.learning, forecaster: settings.method },
    forecast: forecastOf(study, period, journeys, membership),
    artificialSessions: (trained.artificialSessions ?? journeys).map((pages) =>
      pages.map((page) => graph.names[page]),
    ),
  });
}
