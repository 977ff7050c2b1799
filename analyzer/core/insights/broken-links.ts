import type { BrokenLink, Ranked } from '../../../contract/report/insights.js';
import { isLinkedFrom, type Snapshot } from '../../../contract/snapshot.js';
import { Counter } from '../../../support/counter.js';
import type { BrokenStep, Traffic } from '../traffic/index.js';
import { weigh } from './persistence.js';
import { ranked } from './tally.js';

export interface JudgedStep extends BrokenStep {
  /** Whether `from` is known to link to the page, or else whether the fault has gone since. */
  finding: 'linked' | 'unlinked' | 'mended';
}

/** By page id: when it was last seen without a fault. */
function lastAnswers({ pages, views, start, elapsed }: Traffic): Float64Array {
  const times = new Float64Array(pages.size);
  for (let session = 0; session < views.count; session++) {
    for (let view = views.offsets[session]; view < views.offsets[session + 1]; view++)
      times[views.items[view]] = Math.max(times[views.items[view]], start[session] + 1000 * elapsed[view]);
  }
  return times;
}

/** Says of each meeting with a missing page what it proves. */
export function judgeBrokenSteps(traffic: Traffic, snapshot?: Snapshot): JudgedStep[] {
  const { broken, pages, views } = traffic;
  if (broken.length === 0) return [];
  const contents = new Map(snapshot?.pages.map((content) => [content.url, content]));
  const gone = new Set(snapshot?.gone);
  const answeredAt = lastAnswers(traffic);
  const findingOf = ({ page, from, isGuessed, time, session }: BrokenStep): JudgedStep['finding'] => {
    const isCrawledSince = time < (snapshot?.takenAt ?? -Infinity);
    const hasAnsweredSince = time < answeredAt[pages.find(page) ?? -1];
    const isFoundByCrawl = isCrawledSince && contents.has(page) && !contents.get(page)!.isShell;
    if (!gone.has(page) && (hasAnsweredSince || isFoundByCrawl)) return 'mended';
    if (from === undefined) return 'unlinked';
    // A missing page that is its own referrer is a reload or a robot's probe, never a link.
    if (from === page) return 'mended';
    const isInCrawl = isLinkedFrom(contents.get(from), page);
    if (isInCrawl) return 'linked';
    // Robots name a referrer that they never opened.
    const wasOpened = session < views.count && views.at(session).includes(pages.find(from) ?? -1);
    if (isGuessed || !wasOpened) return 'unlinked';
    return isCrawledSince && isInCrawl === false ? 'mended' : 'linked';
  };
  return broken.map((step) => ({ ...step, finding: findingOf(step) }));
}

/** Missing pages that visitors met or that the crawl found linked. */
export function findBrokenLinks(
  traffic: Traffic,
  steps: readonly JudgedStep[],
  snapshot?: Snapshot,
): Ranked<BrokenLink> {
  const found = new Map<
    string,
    { page: string; from?: string; sessions: Map<number, number>; after: Counter }
  >();
  const rowOf = (page: string, from?: string) => {
    const key = `${page}\n${from ?? ''}`;
    if (!found.has(key)) found.set(key, { page, from, sessions: new Map(), after: new Counter() });
    return found.get(key)!;
  };
  for (const { page, from, isGuessed, session, time, finding } of steps) {
    if (finding === 'mended') continue;
    const row = rowOf(page, finding === 'linked' ? from : undefined);
    row.sessions.set(session, time);
    if (finding === 'unlinked' && isGuessed) row.after.add(from!);
  }
  const gone = new Set(snapshot?.gone);
  for (const { url, links = [] } of gone.size > 0 ? snapshot!.pages : [])
    for (const link of links) if (gone.has(link)) rowOf(link, url);
  // By name first, since the order in which sessions were read must not settle ties.
  return ranked(
    [...found]
      .sort(([a], [b]) => (a < b ? -1 : 1))
      .map(([, { page, from, sessions, after }]) => {
        const [before, times] = after.largestFirst().at(0) ?? ['', 0];
        const { isRecent, isLasting } = weigh(traffic, [...sessions.values()]);
        const isNew = (from !== undefined && isRecent && !isLasting) || undefined;
        return {
          page,
          from,
          after: times > sessions.size / 2 ? before : undefined,
          sessions: sessions.size,
          isNew,
        };
      }),
  );
}
