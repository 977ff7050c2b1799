import type { Report } from '../../../contract/report/index.js';
import type { Analysis } from '../../../contract/run.js';
import { lastShift } from '../changes/shifts.js';
import { LEARNERS, predictorOf } from '../forecasters/index.js';
import { goalAhead } from '../goals/ahead.js';
import { presentGroups } from '../groups/index.js';
import { suggestLinks } from '../insights/suggest/index.js';
import { weeklyRate } from '../traffic/coverage.js';

import { trainOutcomes } from '../outcomes/index.js';
import { packPaths } from '../query/index.js';
import { describeSections } from '../traffic/sections.js';
import { mapSite } from '../traffic/site-graph.js';
import { checkLastForecast } from './check.js';
import { type AnalysisContext, visitContext } from './context.js';
import { describeTraffic } from './describe.js';
import { findEdits } from './edits.js';
import type { RunInput } from './input.js';
import { type Model, packModel } from './model.js';
import { CLUSTERS_SHOWN, paperViews } from './paper-views.js';
import { prepare } from './prepare.js';
import { publicNextPages } from './publish.js';
import { scoreAndForecast } from './score.js';
import type { AnalysisSettings } from './settings.js';
import { summarizeData, titlesIn } from './summary.js';
import type { TaskRunner } from './task-runner.js';
import { train } from './train.js';

const CHECKS_KEPT = 90;

/** One whole analysis: checks the last forecast, trains the next, and scores that on a holdout. */
export async function runAnalysis(
  input: RunInput,
  settings: AnalysisSettings,
  runner: TaskRunner,
): Promise<Analysis> {
  const { traffic, census, snapshot, site, previous } = input;
  const { graph, texts } = mapSite(traffic, snapshot);

  const context: AnalysisContext = { ...visitContext(input, settings.goals), graph, settings, runner };
  const knownGroups = previous?.model?.groups ?? [];
  const prepared = await prepare(context, texts, knownGroups);
  const { text, splits, findings } = prepared;
  const { holdout, final } = splits;
  const { groupOfSession } = findings;

  const titles = new Map(texts.filter(({ title }) => title).map(({ page, title }) => [page, title]));
  const titleOf = (page: number): string => texts[page].title || texts[page].page;
  const trainedAndChecked = Promise.all([
    train(context, prepared, previous?.model),
    previous?.model && checkLastForecast(context, text, previous.report, previous.model),
    trainOutcomes(context, text, holdout?.period.sessions),
  ]);
  // This thread describes the traffic while the others train.
  const { groups, known } = presentGroups(context, findings, { words: text.words, titleOf }, knownGroups);
  const { taskPages, brokenSteps, goals, insights, paths } = describeTraffic(context, {
    snapshot,
    titles,
    groups,
    groupOfSession,
    clusters: final.clustering.clusters
      .slice(0, CLUSTERS_SHOWN)
      .map(({ members }) => members.map((walk) => final.period.recent[walk])),
    previousGoals: previous?.report.goals,
  });
  const mainGoal = goalAhead(traffic, context.goals.at(0));
  const data = summarizeData(context, input);
  const [training, lastForecast, outcomes] = await trainedAndChecked;
  const membership = { ofSession: groupOfSession, ids: groups.map(({ id }) => id) };

  const { scoreboard, published, forecast } = await scoreAndForecast(context, prepared, training, {
    membership,
    shiftedAt: lastShift(insights.changes, site.timeZone),
  });
  const learner = LEARNERS[settings.method];
  const model: Model = {
    graph: { names: graph.names, gone: graph.gone },
    counts: final.period.counts,
    method: settings.method,
    learned: training.final.learned,
    forecaster: published.nextPage,
    rules: { origins: site.origins, keepParameters: input.keepParameters },
    personalShapes: traffic.personalShapes,
    caselessPages: traffic.caselessPages,
    groups: known,
    weeklySessions: weeklyRate(context.coverage, census.views.count),
    mainGoal,
    outcomes: outcomes.model,
  };
  const predictor = predictorOf(model.forecaster, model);

  const suggestions = suggestLinks({
    traffic,
    snapshot,
    text,
    colony: learner.colonyOf?.(model.learned),
    taskPages,
    mainGoal,
    weeklySessions: model.weeklySessions,
    previous: previous?.report.suggestions,
    now: input.createdAt,
    seed: settings.seed,
  });

  const links = data.sessionsNeeded > 0 ? [] : suggestions.links;

  const history = [...(previous?.report.accuracy.history ?? []), ...(lastForecast ? [lastForecast] : [])];
  const report: Omit<Report, 'titles'> = {
    format: 3,
    site,
    createdAt: new Date(input.createdAt).toISOString(),
    method: settings.method,
    seed: settings.seed,
    data,
    sections: describeSections(census, settings.sections),
    goals,
    forecast,
    groups: groups.filter(({ sessions }) => sessions > 0).sort((a, b) => b.sessions - a.sessions),
    accuracy: {
      scoreboard: scoreboard && { ...scoreboard, outcomes: outcomes.rows },
      published,
      lastForecast,
      history: history.slice(-CHECKS_KEPT),
    },
    insights,

    edits: findEdits(context, { paths, snapshot, brokenSteps, mainGoal: goals.at(0), links }),
    suggestions,
    papers: paperViews(context, final, text, training, groups[0].name),
  };
  return {
    report: { ...report, titles: titlesIn(report, titles) },
    model: packModel(model),
    paths: packPaths(paths),
    nextPages: publicNextPages(context, predictor),
  };
}
