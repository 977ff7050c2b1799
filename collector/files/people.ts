import { hashOf } from '../../support/hash.js';
import { loadingAssets } from './crowds/assets.js';
import { crowdsBreaking } from './crowds/index.js';
import { followingLinks } from './crowds/links.js';
import { referringSite } from './crowds/referrers.js';
import type { Hit, Visitor } from './hits.js';
import type { LineCounts } from './line-counts.js';
import { pathOf } from './locations.js';
import { cutWhenIdle } from './order.js';
import { markHastyRequests, withoutPrefetches } from './prefetches.js';
import { crawlsSlowly, hasEverLoadedAssets, polledUrls, robotReason } from './robots.js';
import { type AutomaticPaths, automaticPaths } from './sample/automatic.js';
import { assetRate, loadsAssets, referrerRate } from './sample/habits.js';
import { ownReferringSites } from './sample/hosts.js';
import { Probes } from './sample/probes.js';

/** What fewer people do than this says nothing of those who do not. */
const USUAL = 0.5;
/** To tell the site's own names among the referrers. */
const ENOUGH_BROWSERS = 3000;

/** Picks out of a log's clients the pages that people opened. */
export class PeopleFilter {
  private readonly automatic: AutomaticPaths;
  private readonly assetsAreLogged: boolean;
  private readonly probes: Probes;
  private readonly crowdTests: ((visitor: Visitor) => boolean)[] = [];

  /** Each of the sample's visitors must have a hit. */
  constructor(sample: Visitor[], origins: readonly string[]) {
    const [assets, referrers] = [assetRate(sample), referrerRate(sample)];
    this.assetsAreLogged = assets >= USUAL;
    // Robots keep a pace of their own, and make referrers up.
    const browsers = this.assetsAreLogged ? sample.filter(loadsAssets) : sample;
    this.automatic = automaticPaths(browsers);
    const some = browsers.filter(({ key }) => hashOf(key, 2) % browsers.length < ENOUGH_BROWSERS);
    const ownSites = new Set([...origins.map(referringSite), ...ownReferringSites(some)]);
    this.probes = new Probes(sample, ownSites, this.assetsAreLogged);

    // Those who give themselves away cast no suspicion on others.
    const unjudged = sample.filter((visitor) => {
      if (hasEverLoadedAssets(visitor)) return true;
      const visits = cutWhenIdle(visitor.hits);
      return (
        !this.reasonAgainstAll(visitor, visits) && visits.some((visit) => !this.reasonAgainst(visitor, visit))
      );
    });
    const habits = [
      ...(this.assetsAreLogged ? [loadingAssets(unjudged, assets, ownSites)] : []),
      ...(referrers >= USUAL ? [followingLinks(referrers, ownSites)] : []),
    ];
    this.crowdTests = habits.map((habit) => crowdsBreaking(habit, unjudged));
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
    const allVisits = cutWhenIdle(hits);
    const reasonForAll = hits.length > 0 ? this.reasonAgainstAll(visitor, allVisits) : undefined;
    const visits: Hit[][] = [];
    for (const visit of allVisits) {
      const reason = this.reasonAgainst(visitor, visit) ?? reasonForAll;
      const shown = reason ? visit : withoutPrefetches(markHastyRequests(visit), lineCounts);
      const kept = reason ? [] : this.withoutForwarding(shown);
      lineCounts?.dropped.add(reason ?? 'redirect', shown.length - kept.length);
      if (reason) reject(visit);
      else if (kept.length > 0) visits.push(kept);
    }
    return visits;
  }

  private reasonAgainstAll(visitor: Visitor, visits: Hit[][]): string | undefined {
    if (this.assetsAreLogged && crawlsSlowly(visitor, visits)) return 'crawler';
    return this.crowdTests.some((test) => test(visitor)) ? 'crowd' : undefined;
  }

  private reasonAgainst(visitor: Visitor, visit: Hit[]): string | undefined {
    return this.probes.areIn(visit, visitor) ? 'scanner' : robotReason(visitor, visit, this.assetsAreLogged);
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
