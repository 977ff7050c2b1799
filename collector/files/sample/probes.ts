import { Counter } from '../../../support/counter.js';
import { refersToItself } from '../crowds/referrers.js';
import type { Hit, Visitor } from '../hits.js';
import { hostOf, pathOf, siteOf } from '../locations.js';
import { hasEverLoadedAssets } from '../robots.js';

/** Of those who meet a really broken link, at least this share give themselves away as people. */
const MIN_PEOPLE = 0.02;
const CAMPAIGN = /[?&]utm_/;

const siteAskedFor = ({ url }: Hit) => siteOf(hostOf(url));

/** Tells probes that no list names, by what the site's people ask for. */
export class Probes {
  /** The files whose requests name no host as a rule. */
  private readonly hostlessFiles = new Set<number>();
  private readonly servedSites: Set<string>;
  private readonly brokenLinks: Set<string>;

  constructor(
    sample: Visitor[],
    private readonly ownSites: ReadonlySet<string>,
    private readonly assetsAreLogged: boolean,
  ) {
    this.servedSites = new Set(ownSites);
    const [met, metByPeople] = [new Counter(), new Counter()];
    for (const visitor of sample) {
      const isBrowser = hasEverLoadedAssets(visitor);
      for (const [index, hit] of visitor.hits.entries()) {
        if (hit.url[0] === '/') this.hostlessFiles.add(hit.file);
        else if (!hit.notFound && (isBrowser || browsesOn(visitor.hits[index - 1], hit)))
          this.servedSites.add(siteAskedFor(hit));
        if (!hit.notFound) continue;
        met.add(pathOf(hit.url));
        if (isBrowser || this.isLinked(hit)) metByPeople.add(pathOf(hit.url));
      }
    }
    this.brokenLinks = new Set(
      [...metByPeople.keys()].filter((path) => metByPeople.of(path) >= MIN_PEOPLE * met.of(path)),
    );
  }

  areIn(visit: Hit[], visitor: Visitor): boolean {
    if (visit.some((hit) => this.asksForProxy(hit))) return true;
    if (!visit.some(({ notFound }) => notFound) || hasEverLoadedAssets(visitor)) return false;
    // No page can link to itself before it has been opened, least of all a missing one.
    const firstMiss = visitor.hits.find(({ notFound }) => notFound)!;
    if (visit.includes(firstMiss) && refersToItself(firstMiss, this.ownSites)) return true;
    const isGuess = (hit: Hit) =>
      hit.notFound && !this.isLinked(hit) && !this.brokenLinks.has(pathOf(hit.url));
    return this.assetsAreLogged && visit.every(isGuess);
  }

  private isLinked(hit: Hit): boolean {
    return hit.referrer ? !refersToItself(hit, this.ownSites) : CAMPAIGN.test(hit.url);
  }

  /** A server may answer another site's address with a page of its own. */
  private asksForProxy(hit: Hit): boolean {
    return hit.url[0] !== '/' && this.hostlessFiles.has(hit.file) && !this.servedSites.has(siteAskedFor(hit));
  }
}

function browsesOn(before: Hit | undefined, hit: Hit): boolean {
  return !!before && hostOf(before.url) === hostOf(hit.url) && pathOf(before.url) !== pathOf(hit.url);
}
