import type { Prepared, TrainingSplit } from '../forecasters/forecaster.js';
import { LEARNERS } from '../forecasters/index.js';
import type { KnownGroup } from '../groups/identity.js';
import { assignGroups, findInterests, groupVisits } from '../groups/index.js';
import type { SiteText } from '../text/index.js';
import { type Period, periodOf } from '../traffic/period.js';
import { multiPageSessions, walksOf } from '../traffic/walks.js';
import type { AnalysisContext } from './context.js';

/** The latest visits are kept back for the holdout: this share of them, within these bounds. */
const HOLDOUT = { share: 0.2, least: 2, most: 5000 };

/** The paper trains an ant for each cluster. Otherwise they only seed the groups and are shown, for which fewer visits do. */
const CLUSTERED = { holdout: 4000, final: 8000 };

/** `holdout` leaves the latest visits out. A tiny site has none. */
export interface Periods {
  holdout?: Period;
  final: Period;
}

export function periodsOf(context: AnalysisContext): Periods {
  const visits = multiPageSessions(context.traffic);
  const keptBack = Math.min(HOLDOUT.most, Math.floor(HOLDOUT.share * visits.length));
  return {
    holdout: keptBack >= HOLDOUT.least ? periodOf(context, visits[visits.length - keptBack]) : undefined,
    final: periodOf(context, context.traffic.views.count),
  };
}

async function splitOf(context: AnalysisContext, period: Period, most: number): Promise<TrainingSplit> {
  const first = LEARNERS[context.settings.method].trainsOnClusters
    ? 0
    : Math.max(0, period.recent.length - most);
  const { cut, clusters } = await context.runner.run('clusterWalks', {
    walks: first > 0 ? walksOf(context.traffic, period.recent.slice(first)) : period.walks,
    pageCount: context.graph.names.length,
  });
  for (const cluster of clusters) cluster.members = cluster.members.map((walk) => first + walk);
  return { period, clustering: { cut, clusters } };
}

/** What both methods start from: the pages' words, the clusters, and the groups with their interests. */
export async function prepare(
  context: AnalysisContext,
  periods: Periods,
  reading: Promise<SiteText>,
  knownGroups: readonly KnownGroup[],
): Promise<Prepared> {
  const finalSplit = splitOf(context, periods.final, CLUSTERED.final);
  const holdoutSplit = periods.holdout && splitOf(context, periods.holdout, CLUSTERED.holdout);
  // Groups are formed without the holdout's visits, so that those can test what the groups claim.
  const grouped = (holdoutSplit ?? finalSplit).then(({ period, clustering }) =>
    groupVisits(context, period, clustering, knownGroups),
  );
  const [text, grouping, final] = await context.runner.stage('Reading pages and clustering visits', [
    reading,
    grouped,
    finalSplit,
  ]);
  const holdout = await holdoutSplit;
  const inferring = findInterests(context, (holdout ?? final).period, grouping, text);
  const groupOfSession = assignGroups(context, grouping);
  return {
    text,
    splits: { holdout, final },
    findings: { grouping, groupOfSession, interests: await inferring },
  };
}
