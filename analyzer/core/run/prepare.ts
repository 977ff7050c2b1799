import type { Prepared, TrainingSplit } from '../forecasters/forecaster.js';
import { LEARNERS } from '../forecasters/index.js';
import type { KnownGroup } from '../groups/identity.js';
import { assignGroups, findInterests, groupVisits } from '../groups/index.js';
import type { PageText } from '../text/terms.js';
import { periodOf } from '../traffic/period.js';
import { multiPageSessions, walksOf } from '../traffic/walks.js';
import type { AnalysisContext } from './context.js';

/** The latest visits are kept back for the holdout: this share of them, within these bounds. */
const HOLDOUT = { share: 0.2, least: 2, most: 5000 };

/** The paper trains an ant for each cluster. Otherwise they only seed the groups and are shown, for which fewer visits do. */
const CLUSTERED = { holdout: 4000, final: 8000 };

async function splitOf(context: AnalysisContext, sessions: number, most: number): Promise<TrainingSplit> {
  const period = periodOf(context, sessions);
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
  pages: PageText[],
  knownGroups: readonly KnownGroup[],
): Promise<Prepared> {
  const { traffic, graph, runner } = context;
  const visits = multiPageSessions(traffic);
  const keptBack = Math.min(HOLDOUT.most, Math.floor(HOLDOUT.share * visits.length));
  const reading = runner.run('readText', { pages, links: graph.links });
  const holdoutSplit =
    keptBack >= HOLDOUT.least
      ? splitOf(context, visits[visits.length - keptBack], CLUSTERED.holdout)
      : undefined;
  const finalSplit = splitOf(context, traffic.views.count, CLUSTERED.final);
  // Groups are formed without the holdout's visits, so that those can test what the groups claim.
  const grouped = (holdoutSplit ?? finalSplit).then(({ period, clustering }) =>
    groupVisits(context, period, clustering, knownGroups),
  );
  const [text, grouping, final] = await runner.stage('Reading pages and clustering visits', [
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
