import type { Report } from '../../../contract/report/index.js';
import type { Analysis } from '../../../contract/run.js';
import type { Intake } from '../../../contract/session.js';
import type { Snapshot } from '../../../contract/snapshot.js';
import { DAY } from '../../../support/time.js';
import { commonestWalks } from '../forecasters/counting/index.js';
import { presentGroups } from '../groups/index.js';
import { findInsights } from '../insights/index.js';
import { suggestLinks } from '../insights/suggest/index.js';
import { weeklySessions } from '../insights/suggest/view-columns.js';
import { packPaths } from '../query/index.js';
import type { Traffic } from '../traffic/index.js';
import { mapSite } from '../traffic/site-graph.js';
import { checkLastForecast, putToTrial } from './check.js';
import type { Study } from './context.js';
import { trainByColony, trainByPaper } from './methods.js';
import { type Model, packModel, predictorOf } from './model.js';
import { paperViews } from './paper-views.js';
import { prepare } from './prepare.js';
import { choosePublished, forecastOf, publicNextPages } from './publish.js';
import type { AnalysisSettings } from './settings.js';
import { summarizeData, titlesIn } from './summary.js';
import type { Crew } from './task-runner.js';

const CHECKS_KEPT = 90;

export interface RunInput {
  traffic: Traffic;
  snapshot?: Snapshot;
  site: Report['site'];
  keepParameters: readonly string[];
  intake?: Intake;
  previous?: { report: Report; model: Model };
  createdAt: number;
  /** The traffic is known to be complete up to this time, as a live site's is. */
  completeUntil?: number;
}

/** One whole analysis: checks the last forecast, trains the next, and puts that to a trial. */
export async function runAnalysis(
  input: RunInput,
  settings: AnalysisSettings,
  crew: Crew,
): Promise<Analysis> {
  const { traffic, snapshot, site, previous, completeUntil = Infinity } = input;
  const { graph, texts } = mapSite(traffic, snapshot);
  const isLive = completeUntil > traffic.end && completeUntil - traffic.end < DAY;
  const study: Study = { traffic, graph, until: isLive ? completeUntil : traffic.end + 1, settings, crew };
  const knownGroups = previous?.model.groups ?? [];
  const { text, courses, findings } = await prepare(study, texts, knownGroups);
  const { trial, final } = courses;
  const { groupOfSession } = findings;

  const titles = new Map(texts.filter(({ title }) => title).map(({ page, title }) => [page, title]));
  const titleOf = (page: number): string => texts[page].title || texts[page].page;
  const trainedAndChecked = Promise.all([
    (settings.method === 'paper' ? trainByPaper : trainByColony)(study, courses, text, findings),
    previous && checkLastForecast(study, text, previous.report, previous.model),
  ]);
  // This thread describes the traffic while the others train.
  const { groups, known } = presentGroups(study, findings, { words: text.words, titleOf }, knownGroups);
  const insights = findInsights({
    traffic,
    snapshot,
    timeZone: site.timeZone,
    until: isLive ? completeUntil : undefined,
  });
  const data = summarizeData(traffic, snapshot, input.intake);
  const [training, lastForecast] = await trainedAndChecked;
  const membership = { ofSession: groupOfSession, ids: groups.map(({ id }) => id) };

  const [scoreboard, ownJourneys] = await crew.stage('Forecasting and scoring', [
    putToTrial(study, trial, training.trial, membership),
    training.final.journeys,
  ]);
  const published = choosePublished(study, scoreboard);
  // With a handful of visits, ants would only make up variations on them.
  const journeys =
    published.journeys === 'commonest' || (settings.method === 'colony' && data.sessionsNeeded > 0)
      ? commonestWalks(final.period.walks, graph.gone, settings.journeys)
      : ownJourneys;
  const model: Model = {
    graph: { names: graph.names, gone: graph.gone },
    counts: final.period.counts,
    learning: training.final.learning,
    forecaster: published.nextPage,
    rules: { origins: site.origins, keepParameters: input.keepParameters },
    groups: known,
    weeklySessions: weeklySessions(traffic),
  };
  const predictor = predictorOf(model);

  const history = [...(previous?.report.accuracy.history ?? []), ...(lastForecast ? [lastForecast] : [])];
  const report: Omit<Report, 'titles'> = {
    format: 1,
    site,
    createdAt: new Date(input.createdAt).toISOString(),
    method: settings.method,
    seed: settings.seed,
    data,
    forecast: forecastOf(study, final.period, journeys, membership),
    groups: groups.filter(({ sessions }) => sessions > 0).sort((a, b) => b.sessions - a.sessions),
    accuracy: { scoreboard, published, lastForecast, history: history.slice(-CHECKS_KEPT) },
    insights,
    suggestions: suggestLinks({
      traffic,
      snapshot,
      text,
      colony: model.learning.method === 'colony' ? model.learning.colony : undefined,
      previous: previous?.report.suggestions,
      now: input.createdAt,
      seed: settings.seed,
    }),
    papers: paperViews(study, final, text, training, groups[0].name),
  };
  return {
    report: { ...report, titles: titlesIn(report, titles) },
    model: packModel(model),
    paths: packPaths({
      traffic,
      groupOfSession: Int32Array.from(groupOfSession, (group, session) =>
        traffic.walks.lengthOf(session) > 1 ? group : -1,
      ),
      groups,
      titles,
    }),
    nextPages: publicNextPages(study, predictor),
  };
}
