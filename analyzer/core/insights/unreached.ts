import type { Ranked, UnreachedPage } from '../../../contract/report/insights.js';
import type { Snapshot } from '../../../contract/snapshot.js';
import type { Census } from '../traffic/index.js';
import { type PageCounts, ranked } from './tally.js';

export function findUnreached(
  { pages }: Census,
  snapshot: Snapshot,
  { seen }: PageCounts,
): Ranked<UnreachedPage> {
  const unreached = new Map<string, UnreachedPage>();
  for (const { url, isShell } of snapshot.pages) {
    if (!isShell && pages.find(url) === undefined) unreached.set(url, { page: url, sessions: 0 });
  }
  for (const { url, links = [] } of unreached.size > 0 ? snapshot.pages : []) {
    const id = pages.find(url);
    const sessions = id === undefined ? 0 : seen[id];
    for (const link of links) {
      const target = unreached.get(link);
      if (target && link !== url && (target.from === undefined || sessions > target.sessions)) {
        target.from = url;
        target.sessions = sessions;
      }
    }
  }
  // Where some pages' links went unseen, a page with no known link may be reached from one of those.
  const hasUnseenLinks = snapshot.pages.some(({ isShell, hasMoreLinks }) => isShell || hasMoreLinks);
  return ranked([...unreached.values()].filter(({ from }) => from !== undefined || !hasUnseenLinks));
}
