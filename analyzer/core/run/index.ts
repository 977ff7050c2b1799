import type { ForecasterName, Report } from '../../../contract/report/index.js';
import type { Analysis } from '../../../contract/run.js';
import { lastShift } from '../changes/shifts.js';
import { LEARNERS } from '../forecasters/index.js';
import { predictorOf } from '../forecasters/predictors.js';
import { goalAhead } from '../goals/ahead.js';
import { presentGroups } from '../groups/index.js';
import { suggestLinks } from '../insights/suggest/index.js';
import { weeklyRate } from '../traffic/coverage.js';

import { packPaths } from '../query/index.js';
import { describeSections } from '../traffic/sections.js';
import { mapSite } from '../traffic/site-graph.js';
import { type AnalysisContext, visitContext } from './context.js';
import { describeTraffic } from './describe.js';
import { findEdits } from './edits.js';
import type { RunInput } from './input.js';
import { type Model, packModel } from './model.js';
import { CLUSTERS_SHOWN, paperViews } from './paper-views.js';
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
  const titles = new Map(texts.filter(({ title }) => title).map(({ page, title }) => [page, title]));
  const titleOf = (page: number): string => texts[page].title || texts[page].page;
  const trained = await train(context, texts, previous, ({ text, findings, splits: { final } }) => {
    const presented = presentGroups(
      context,
      findings,
      { words: text.words, titleOf },
      previous?.model?.groups ?? [],
    );
    const described = describeTraffic(context, {
      snapshot,
      titles,
      groups: presented.groups,
      groupOfSession: findings.groupOfSession,
      clusters: final.clustering.clusters
        .slice(0, CLUSTERS_SHOWN)
        .map(({ members }) => members.map((walk) => final.period.recent[walk])),
      previousGoals: previous?.report.goals,
    });
    return { ...presented, ...described, data: summarizeData(context, input) };
  });
  const { prepared, training, outcomes, lastForecast } = trained;
  const { groups, known, taskPages, brokenSteps, goals, insights, paths, data } = trained.found;
  const {
    text,
    splits: { final },
  } = prepared;

  const { learned } = training.final;
  const nextPageModel = {
    graph: { names: graph.names, gone: graph.gone },
    counts: final.period.counts,
    learned,
  };
  const mainGoal = goalAhead(traffic, context.goals.at(0));
  const weeklySessions = weeklyRate(context.coverage, census.views.count);
  const nextPagesBy = (forecaster: ForecasterName) =>
    publicNextPages(context, () => predictorOf(forecaster, nextPageModel));
  const askModel = async () => ({
    suggestions: suggestLinks({
      traffic,
      snapshot,
      text,
      colony: LEARNERS[settings.method].colonyOf?.(learned),
      taskPages,
      mainGoal,
      weeklySessions,
      previous: previous?.report.suggestions,
      now: input.createdAt,
      seed: settings.seed,
    }),
    papers: paperViews(context, final, text, training, groups[0].name),
    ownNextPages: nextPagesBy(settings.method),
  });
  // While another thread scores the holdout, this one asks the final model.
  const [{ scoreboard, published, forecast }, { suggestions, papers, ownNextPages }] = await Promise.all([
    scoreAndForecast(context, trained, {
      membership: { ofSession: prepared.findings.groupOfSession, ids: groups.map(({ id }) => id) },
      shiftedAt: lastShift(insights.changes, site.timeZone),
    }),
    askModel(),
  ]);
  const model: Model = {
    ...nextPageModel,
    method: settings.method,
    forecaster: published.nextPage,
    rules: { origins: site.origins, keepParameters: input.keepParameters },
    personalShapes: traffic.personalShapes,
    caselessPages: traffic.caselessPages,
    groups: known,
    weeklySessions,
    mainGoal,
    outcomes: outcomes.model,
  };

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
    papers,
  };
  return {
    report: { ...report, titles: titlesIn(report, titles) },
    model: packModel(model),
    paths: packPaths(paths),
    nextPages: published.nextPage === settings.method ? ownNextPages : nextPagesBy(published.nextPage),
  };
}
