import { type AntState, MEMORY } from './ant-state.js';
import { Candidates } from './candidates.js';
import { Feature } from './features.js';
import { addKindredFeatures } from './recorded-steps.js';
import { addAddressFeatures, addLinkFeatures, addMemoryFeatures } from './site-features.js';
import { TextFeatures } from './text-features.js';
import { addEarlierTrailFeatures, addTrailFeatures, EARLIER_TRAILS } from './trail-features.js';
import { NO_TRAIL, type Trail, type Trails } from './trails.js';
import type { TrainingIndex } from './training-index.js';

export const LEAVING = 0;
export const ELSEWHERE = 1;

// How many candidates each source may offer.
const FROM_TRAIL = 70;
const FROM_PREVIOUS_TRAIL = 20;
const FROM_EARLIER_TRAILS = 5;
const FROM_LINKS = 300;
const FROM_ADDRESSES = 5;

/** Lists the steps open to a visit, and reads every feature for each. */
export class FeatureExtractor {
  /** The id that stands for any page not listed. Ids past it are free for pages published since training. */
  readonly elsewhere: number;
  private readonly lookup: TrainingIndex;
  private readonly candidates: Candidates;
  private readonly text: TextFeatures;
  private readonly groupChances: Float64Array;
  private readonly kinship: Float32Array;

  constructor(private readonly trails: Trails) {
    this.lookup = trails.lookup;
    this.elsewhere = this.lookup.exit + 1;
    this.candidates = new Candidates(this.elsewhere + 1 + MEMORY);
    this.kinship = new Float32Array(this.elsewhere + 2 + MEMORY);
    this.text = new TextFeatures(this.lookup.data.text);
    this.groupChances = new Float64Array(this.lookup.data.appeal.length);
  }

  /** Lists the candidates with the features that spread from the visit's pages. They hold until the next call. */
  scan(visit: AntState): Candidates {
    const { candidates, lookup, trails, kinship } = this;
    const { pages } = visit;
    const trail = visit.untrodden ? NO_TRAIL : trails.around(pages[pages.length - 1]);
    this.guessGroup(pages);
    this.listCandidates(visit, trail);

    addTrailFeatures(candidates, trail);
    addEarlierTrailFeatures(candidates, trails, pages);
    const { views, totalArrivals } = trails.popularity;
    for (let at = 0; at < pages.length - 1; at++) {
      // A rare page in common says more than the home page does, and a recent one more than an old one.
      const rarity = Math.log(1 + totalArrivals / ((views[pages[at]] ?? 0) + 1)) / 4;
      kinship[pages[at] + 1] = rarity / Math.sqrt(pages.length - 1 - at);
    }
    addKindredFeatures(candidates, trail.recorded, pages, this.groupChances, kinship);
    for (const page of pages) kinship[page + 1] = 0;
    addMemoryFeatures(candidates, pages);
    addLinkFeatures(candidates, lookup, visit);
    return candidates;
  }

  /** Adds the features that are worked out one page at a time, for some pages of the last scan. */
  inspect(visit: AntState, targets: readonly number[]): void {
    const known = targets.filter((page) => page < this.lookup.pageCount);
    addAddressFeatures(this.candidates, known, this.lookup, visit);
    this.text.add(this.candidates, known, visit.pages);
    this.addPopularityFeatures(known);
  }

  private guessGroup(pages: readonly number[]): void {
    const { groupChances } = this;
    const { groupShare, groupLift } = this.trails.popularity;
    const telling = pages
      .slice(-12)
      .filter((page, at, all) => page < this.lookup.pageCount && all.indexOf(page) === at);
    let total = 0;
    for (let group = 0; group < groupChances.length; group++) {
      groupChances[group] = groupShare[group];
      for (const page of telling) groupChances[group] *= groupLift[group][page];
      total += groupChances[group];
    }
    for (let group = 0; group < groupChances.length; group++) groupChances[group] /= total;
  }

  private listCandidates({ pages, addresses, links }: AntState, trail: Trail): void {
    const { candidates, lookup, trails } = this;
    const { graph, text } = lookup.data;
    const { views, popular, popularInGroup } = trails.popularity;
    const current = pages[pages.length - 1];
    // The training data also holds pages that only later visits reveal, and training must not know of them.
    const offerAll = (others: ArrayLike<number>, from: number, to: number): void => {
      for (let at = Math.max(from, 0); at < Math.min(to, others.length); at++) {
        const page = others[at];
        if (page !== current && !graph.gone[page] && (views[page] > 0 || graph.crawled[page]))
          candidates.offer(page);
      }
    };
    candidates.clear();
    candidates.offer(lookup.exit);
    candidates.offer(this.elsewhere);
    candidates.add(lookup.exit, Feature.leaving, 1);
    candidates.add(this.elsewhere, Feature.elsewhere, 1);
    for (const page of pages) if (page !== current && !graph.gone[page]) candidates.offer(page);

    offerAll(trail.pages, 0, FROM_TRAIL);
    for (let back = 1; back <= EARLIER_TRAILS && back < pages.length; back++) {
      offerAll(
        trails.around(pages[pages.length - 1 - back]).pages,
        0,
        back === 1 ? FROM_PREVIOUS_TRAIL : FROM_EARLIER_TRAILS,
      );
    }
    if (links) offerAll(links, 0, links.length);
    if (current < lookup.pageCount) {
      const { offsets, items } = graph.links;
      if (!links)
        offerAll(items, offsets[current], Math.min(offsets[current + 1], offsets[current] + FROM_LINKS));
      offerAll(text.similar.items, text.similar.offsets[current], text.similar.offsets[current + 1]);
    }
    const place = Math.floor(addresses[addresses.length - 1].place);
    offerAll(lookup.addresses.pagesInOrder, place - FROM_ADDRESSES, place + 1 + FROM_ADDRESSES);
    offerAll(popular, 0, popular.length);
    for (let group = 0; group < this.groupChances.length; group++)
      if (this.groupChances[group] > 0.3) offerAll(popularInGroup[group], 0, Infinity);
  }

  private addPopularityFeatures(targets: readonly number[]): void {
    const { candidates, lookup, groupChances } = this;
    const { popularity } = this.trails;
    for (const page of targets) {
      // Scaled so that the share scale also tells rare pages apart.
      candidates.add(
        page,
        Feature.recentPopularity,
        (5 * popularity.recentArrivals[page]) / popularity.totalRecentArrivals,
      );
      candidates.add(page, Feature.clickThrough, popularity.clickThrough[page]);
      candidates.add(page, Feature.linksIn, lookup.linksToPage.lengthOf(page));
      let lift = 0;
      let appeal = 0;
      for (let group = 0; group < groupChances.length; group++) {
        lift += groupChances[group] * popularity.groupLift[group][page];
        appeal += groupChances[group] * lookup.data.appeal[group][page];
      }
      candidates.add(page, Feature.groupLift, 10 * lift);
      candidates.add(page, Feature.textPreference, Math.max(0, appeal));
    }
  }
}
