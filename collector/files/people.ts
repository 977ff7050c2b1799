import type { Hit, Visitor } from './hits.js';
import type { LineCounts } from './line-counts.js';
import { pathOf } from './locations.js';
import { cutWhenIdle } from './order.js';
import { polledUrls, robotReason } from './robots.js';
import { type AutomaticPaths, automaticPaths } from './sample/automatic.js';
import { browsersLoadAssets, loadsAssets } from './sample/habits.js';

/** Picks out of a log's clients the pages that people opened. */
export class PeopleFilter {
  private readonly automatic: AutomaticPaths;
  private readonly assetsAreLogged: boolean;

  constructor(sample: Visitor[]) {
    this.assetsAreLogged = browsersLoadAssets(sample);
    // Robots keep a pace of their own.
    this.automatic = automaticPaths(this.assetsAreLogged ? sample.filter(loadsAssets) : sample);
  }

  /** What is left out is counted by reason, and the times of robots' visits into `robotSpans`. */
  visitsOf(visitor: Visitor, lineCounts?: LineCounts, robotSpans?: { from: number; to: number }[]): Hit[][] {
    const without = (hits: Hit[], reason: string, isDropped: (hit: Hit) => boolean) => {
      const kept = hits.filter((hit) => !isDropped(hit));
      lineCounts?.dropped.add(reason, hits.length - kept.length);
      return kept;
    };
    const reject = (visit: Hit[]) =>
      robotSpans?.push({ from: visit[0].time, to: visit[visit.length - 1].time });
    const { embedded } = this.automatic;
    let { hits } = visitor;
    if (embedded.size > 0) hits = without(hits, 'asset', ({ url }) => embedded.has(pathOf(url)));
    const polled = polledUrls(hits);
    if (polled) {
      cutWhenIdle(hits).forEach(reject);
      hits = without(hits, 'monitor', ({ url }) => polled.has(url));
    }
    const visits: Hit[][] = [];
    for (const visit of cutWhenIdle(hits)) {
      const reason = robotReason(visitor, visit, this.assetsAreLogged);
      const kept = reason ? [] : this.withoutForwarding(visit);
      lineCounts?.dropped.add(reason ?? 'redirect', visit.length - kept.length);
      if (reason) reject(visit);
      else if (kept.length > 0) visits.push(kept);
    }
    return visits;
  }

  /** As after a redirect, the page that is reached takes the referrer of the one that was asked for. */
  private withoutForwarding(visit: Hit[]): Hit[] {
    const { forwarding } = this.automatic;
    if (forwarding.size === 0) return visit;
    const kept: Hit[] = [];
    let forwarder: Hit | undefined;
    for (const hit of visit) {
      if (forwarding.has(pathOf(hit.url))) forwarder ??= hit;
      else {
        kept.push(forwarder ? { ...hit, referrer: forwarder.referrer } : hit);
        forwarder = undefined;
      }
    }
    return kept;
  }
}
