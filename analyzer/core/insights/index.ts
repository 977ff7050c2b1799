import type { Insights } from '../../../contract/report/index.js';
import type { Snapshot } from '../../../contract/snapshot.js';
import type { TaskPages } from '../goals/finish.js';
import type { AnalysisContext } from '../run/context.js';
import { findArrivals } from './arrivals.js';
import { findBrokenLinks, type JudgedStep } from './broken-links.js';
import { findDeadEnds } from './dead-ends.js';
import { findFlow, findSiteMap } from './flow.js';
import { countPages } from './tally.js';
import { findUnreached } from './unreached.js';
import { findBackAndForth, findDetours, skimSecondsOf } from './wandering.js';

export interface InsightsInput {
  snapshot?: Snapshot;
  taskPages: TaskPages;
  brokenSteps: readonly JudgedStep[];
}

export function findInsights(
  { traffic, places, whole }: Pick<AnalysisContext, 'traffic' | 'places' | 'whole'>,
  { snapshot, taskPages, brokenSteps }: InsightsInput,
): Omit<Insights, 'days' | 'changes'> {
  const counts = countPages(places);
  const contents = new Map(snapshot?.pages.map((content) => [content.url, content]));
  const finishes = new Set([...taskPages.finishes].map((page) => traffic.pages.names[page]));
  const skimSeconds = skimSecondsOf(traffic);
  const { made, used } = whole.traffic.prefetch;
  return {
    arrivals: findArrivals(whole.traffic, finishes),
    flow: findFlow(places),
    map: findSiteMap(places, counts),
    skimSeconds,
    detours: findDetours(traffic, skimSeconds, contents, taskPages.inTurn),
    backAndForth: findBackAndForth(traffic, skimSeconds),
    // Whoever browses a section leaves it somewhere, so only single pages are judged.
    deadEnds: findDeadEnds(places, counts, new Set([...finishes, ...traffic.sections.names])),
    brokenLinks: findBrokenLinks(traffic, brokenSteps, snapshot),
    unreached:
      snapshot &&
      findUnreached(
        whole.traffic,
        snapshot,
        places.views === whole.traffic.views ? counts : countPages(whole.traffic),
      ),
    prefetch: { made, used, wasted: Math.max(0, made - used) },
  };
}
