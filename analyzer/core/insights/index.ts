import type { Insights } from '../../../contract/report/insights.js';
import type { Snapshot } from '../../../contract/snapshot.js';
import { type TaskPages, taskPagesOf } from '../goals/finish.js';
import type { Traffic } from '../traffic/index.js';
import { findFlow, findSiteMap } from './flow.js';
import { findBrokenLinks, findUnreached } from './links.js';
import { countPages } from './tally.js';
import { findBackAndForth, findDeadEnds, findDetours, skimSecondsOf } from './wandering.js';

export interface InsightsInput {
  traffic: Traffic;
  snapshot?: Snapshot;
  /** Where absent, those of a site without goals. */
  taskPages?: TaskPages;
}

export function findInsights({
  traffic,
  snapshot,
  taskPages = taskPagesOf(traffic, []),
}: InsightsInput): Omit<Insights, 'days' | 'changes'> {
  const counts = countPages(traffic);
  const contents = new Map(snapshot?.pages.map((content) => [content.url, content]));
  const skimSeconds = skimSecondsOf(traffic);
  const { made, used } = traffic.prefetch;
  return {
    flow: findFlow(traffic),
    map: findSiteMap(traffic, counts),
    skimSeconds,
    detours: findDetours(traffic, skimSeconds, contents, taskPages.inTurn),
    backAndForth: findBackAndForth(traffic, skimSeconds),
    deadEnds: findDeadEnds(traffic, counts, taskPages.finishes),
    brokenLinks: findBrokenLinks(traffic, snapshot, contents),
    unreached: snapshot && findUnreached(traffic, snapshot, counts),
    prefetch: { made, used, wasted: Math.max(0, made - used) },
  };
}
