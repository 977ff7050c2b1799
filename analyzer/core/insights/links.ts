import type { BrokenLink, Ranked, UnreachedPage } from '../../../contract/report/insights.js';
import type { PageContent, Snapshot } from '../../../contract/snapshot.js';
import type { Traffic } from '../traffic/index.js';
import { type PageCounts, ranked } from './tally.js';

/** Missing pages that visitors met or the crawl found linked, less those that a later crawl saw mended. */
export function findBrokenLinks(
  traffic: Traffic,
  snapshot: Snapshot | undefined,
  contents: ReadonlyMap<string, PageContent>,
): Ranked<BrokenLink> {
  const found = new Map<string, BrokenLink & { lastMet: number }>();
  const note = (page: string, from: string | undefined, sessions: number, time: number): void => {
    const key = `${page}\n${from ?? ''}`;
    const link = found.get(key) ?? { page, from, sessions: 0, lastMet: time };
    link.sessions += sessions;
    link.lastMet = Math.max(link.lastMet, time);
    found.set(key, link);
  };
  // A missing page that is its own referrer is a reload or a robot's probe, never a link.
  for (const { page, from, time } of traffic.broken) if (from !== page) note(page, from, 1, time);
  const gone = new Set(snapshot?.gone);
  if (gone.size > 0) {
    for (const { url, links = [] } of contents.values()) {
      for (const link of links) if (gone.has(link)) note(link, url, 0, Infinity);
    }
  }

  const isMended = ({ page, from, lastMet }: BrokenLink & { lastMet: number }): boolean =>
    lastMet < (snapshot?.takenAt ?? -Infinity) &&
    (contents.has(page) || (from !== undefined && contents.get(from)?.links?.includes(page) === false));
  // By name first, since the order in which sessions were read must not settle ties.
  const links = [...found].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, link]) => link);
  return ranked(
    links.filter((link) => !isMended(link)).map(({ page, from, sessions }) => ({ page, from, sessions })),
  );
}

export function findUnreached(
  { pages }: Traffic,
  snapshot: Snapshot,
  { seen }: PageCounts,
): Ranked<UnreachedPage> {
  const unreached = new Map<string, UnreachedPage>();
  for (const { url } of snapshot.pages) {
    if (pages.find(url) === undefined) unreached.set(url, { page: url, sessions: 0 });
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
  return ranked([...unreached.values()]);
}
