import type { ForecastCheck, Report } from '../../../contract/report/index.js';
import { firstWhere } from '../arrays.js';
import { scoreForecast } from '../evaluate/scoreboard.js';
import type { Model } from '../model.js';
import { releaseAnts } from '../paper/index.js';
import { periodOf } from '../period.js';
import type { Study } from '../study.js';
import type { SiteText } from '../text/index.js';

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
