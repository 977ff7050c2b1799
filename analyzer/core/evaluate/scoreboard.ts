import type { Accuracy, Forecast, Scoreboard } from '../../../contract/report/index.js';
import { indices, largest, spread, sum } from '../../../support/arrays.js';
import { Interner } from '../../../support/interner.js';
import { levelOf, THRESHOLDS } from '../forecast/audience.js';
import { LEADING_JOURNEYS } from '../forecast/journeys.js';
import type { NextPageModel } from '../forecasters/predictors.js';
import type { AnalysisContext } from '../run/context.js';
import type { Period } from '../traffic/period.js';
import type { Route } from '../traffic/routes.js';
import { multiPageSessions, walksOf } from '../traffic/walks.js';
import { bestSimilarities, checkShares, commonestWalks, matchClusters } from './journeys.js';
import { questionsOf } from './next-page.js';
import { compare, estimate } from './statistics.js';
import { checkViews } from './views.js';

const VIEWS_SCORED = 10_000;
const WALKS_SCORED = 5000;

/** A forecast that knew nothing of the sessions after its period. */
export interface Contender {
  forecasters: Accuracy['published'];
  model: NextPageModel;
  forecast: Forecast;
  /** What the paper's validation compares with the later clusters. Without them, it takes the journeys. */
  artificialSessions?: Route[];
}

const tally = (held: boolean[]) => ({ checked: held.length, held: held.filter(Boolean).length });

/** Scores a forecast on the sessions after `past`, beside what counting the sessions in `past` gives. */
export async function scoreForecast(
  context: AnalysisContext,
  past: Period,
  contender: Contender,
): Promise<Scoreboard | undefined> {
  const { traffic, graph, runner, settings } = context;
  const later = multiPageSessions(traffic, past.sessions);
  if (later.length === 0) return undefined;
  const pages = new Interner(graph.names);
  const journeys = contender.forecast.journeys.map((journey) =>
    journey.pages.map((page) => pages.idOf(page)),
  );
  const walks = walksOf(traffic, spread(later, WALKS_SCORED));

  const laterSessions = indices(traffic.views.count - past.sessions).map((index) => past.sessions + index);
  const laterViews = traffic.views.items.length - traffic.views.offsets[past.sessions];
  const asked = spread(laterSessions, Math.ceil((laterSessions.length * VIEWS_SCORED) / laterViews));
  const questions = questionsOf(
    traffic,
    asked.some((session) => traffic.walks.lengthOf(session) > 1) ? asked : later,
  );
  const forecasters = [contender.forecasters.nextPage, 'transitions', 'popularity'] as const;
  const {
    graph: { names, gone },
    counts,
    learned,
  } = contender.model;
  const [nextPage, { clusters }] = await Promise.all([
    runner.run('scoreNextPages', {
      forecasters,
      model: { graph: { names, gone }, counts, learned },
      questions,
    }),
    runner.run('clusterWalks', { walks, pageCount: pages.size }),
  ]);
  const [{ clicks, reciprocalRanks, calibrationError }, ...baselines] = nextPage;
  const [bestBaseline] = largest(baselines, 1, (scores) => sum(scores.reciprocalRanks));

  const journeyCount = Math.min(LEADING_JOURNEYS, journeys.length);
  const ones = indices(walks.count).map(() => 1);
  const [ours, commonest] = [
    journeys.slice(0, journeyCount),
    commonestWalks(past.walks, graph.gone, journeyCount),
  ].map((some) =>
    bestSimilarities(walks, some, pages.size).map((similarity) => levelOf(similarity) / THRESHOLDS.length),
  );

  const { lowThreshold, threshold, highThreshold } = settings.parameters;
  return {
    from: new Date(traffic.start[past.sessions]).toISOString(),
    to: new Date(traffic.end).toISOString(),
    sessions: clicks.length,
    clicks: sum(clicks),
    nextPage: nextPage.map((scores, row) => ({
      forecaster: forecasters[row],
      hit1: estimate(scores.hits, clicks),
      mrr: estimate(scores.reciprocalRanks, clicks),
    })),
    journeys: [
      { forecaster: contender.forecasters.journeys, explained: estimate(ours, ones) },
      { forecaster: 'commonest', explained: estimate(commonest, ones) },
    ],
    journeyCount,
    verdict: {
      nextPage: compare(reciprocalRanks, bestBaseline.reciprocalRanks, clicks),
      journeys: compare(ours, commonest, ones),
    },
    calibrationError,
    ranges: {
      journeys: tally(checkShares(context, contender.forecast, later)),
      views: tally(checkViews(context, contender.forecast.views)),
    },
    matches: matchClusters(
      contender.artificialSessions ?? journeys,
      clusters.map(({ medoid }) => medoid),
      [lowThreshold, threshold, highThreshold],
      pages.size,
    ),
  };
}
