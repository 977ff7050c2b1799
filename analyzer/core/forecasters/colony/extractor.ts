import { MEMORY, type Visit } from './ant-state.js';
import { Options } from './candidates.js';
import { Term } from './features.js';
import { senseAddresses, senseLinks, senseMemory } from './site-features.js';
import { TextSense } from './text-features.js';
import { PAGES_SMELLED, senseEarlierTrails, sensePrints, senseTrail } from './trail-features.js';
import { NO_TRAIL, type Trail, type Trails } from './trails.js';
import type { Survey } from './training-index.js';

export const LEAVING = 0;
export const ELSEWHERE = 1;

// How many options each source may offer.
const FROM_TRAIL = 70;
const FROM_PREVIOUS_TRAIL = 20;
const FROM_EARLIER_TRAILS = 5;
const FROM_LINKS = 300;
const FROM_ADDRESSES = 5;

/** Lists the steps open to a visit, and reads every term for each. */
export class Antennae {
  /** The id that stands for any page not listed. Ids past it are free for pages published since training. */
  readonly elsewhere: number;
  private readonly survey: Survey;
  private readonly options: Options;
  private readonly text: TextSense;
  private readonly groupChances: Float64Array;
  private readonly kinship: Float32Array;

  constructor(private readonly trails: Trails) {
    this.survey = trails.survey;
    this.elsewhere = this.survey.exit + 1;
    this.options = new Options(this.elsewhere + 1 + MEMORY);
    this.kinship = new Float32Array(this.elsewhere + 2 + MEMORY);
    this.text = new TextSense(this.survey.ground.text);
    this.groupChances = new Float64Array(this.survey.ground.appeal.length);
  }

  /** Lists the options with the terms that spread from the visit's pages. They hold until the next call. */
  scan(visit: Visit): Options {
    const { options, survey, trails, kinship } = this;
    const { pages } = visit;
    const trail = visit.untrodden ? NO_TRAIL : trails.around(pages[pages.length - 1]);
    this.guessGroup(pages);
    this.listOptions(visit, trail);

    senseTrail(options, trail);
    senseEarlierTrails(options, trails, pages);
    const { views, totalArrivals } = trails.popularity;
    for (let at = 0; at < pages.length - 1; at++) {
      // A rare page in common says more than the home page does, and a recent one more than an old one.
      const rarity = Math.log(1 + totalArrivals / ((views[pages[at]] ?? 0) + 1)) / 4;
      kinship[pages[at] + 1] = rarity / Math.sqrt(pages.length - 1 - at);
    }
    sensePrints(options, trail, pages, this.groupChances, kinship);
    for (const page of pages) kinship[page + 1] = 0;
    senseMemory(options, pages);
    senseLinks(options, survey, visit);
    return options;
  }

  /** Adds the terms that are worked out one page at a time, for some pages of the last scan. */
  inspect(visit: Visit, targets: readonly number[]): void {
    const known = targets.filter((page) => page < this.survey.pageCount);
    senseAddresses(this.options, known, this.survey, visit);
    this.text.sense(this.options, known, visit.pages);
    this.sensePopularity(known);
  }

  private guessGroup(pages: readonly number[]): void {
    const { groupChances } = this;
    const { groupShare, groupLift } = this.trails.popularity;
    const telling = [...new Set(pages.slice(-12))].filter((page) => page < this.survey.pageCount);
    let total = 0;
    for (let group = 0; group < groupChances.length; group++) {
      groupChances[group] = groupShare[group];
      for (const page of telling) groupChances[group] *= groupLift[group][page];
      total += groupChances[group];
    }
    for (let group = 0; group < groupChances.length; group++) groupChances[group] /= total;
  }

  private listOptions({ pages, addresses, links }: Visit, trail: Trail): void {
    const { options, survey, trails } = this;
    const { graph, text } = survey.ground;
    const { views, popular, popularInGroup } = trails.popularity;
    const current = pages[pages.length - 1];
    // The ground also holds pages that only later visits reveal, and training must not know of them.
    const offerAll = (others: ArrayLike<number>, from: number, to: number): void => {
      for (let at = Math.max(from, 0); at < Math.min(to, others.length); at++) {
        const page = others[at];
        if (page !== current && !graph.gone[page] && (views[page] > 0 || graph.crawled[page]))
          options.offer(page);
      }
    };
    options.clear();
    options.offer(survey.exit);
    options.offer(this.elsewhere);
    options.add(survey.exit, Term.leaving, 1);
    options.add(this.elsewhere, Term.elsewhere, 1);
    for (const page of pages) if (page !== current && !graph.gone[page]) options.offer(page);

    offerAll(trail.pages, 0, FROM_TRAIL);
    for (let back = 1; back <= PAGES_SMELLED && back < pages.length; back++) {
      offerAll(
        trails.around(pages[pages.length - 1 - back]).pages,
        0,
        back === 1 ? FROM_PREVIOUS_TRAIL : FROM_EARLIER_TRAILS,
      );
    }
    if (links) offerAll(links, 0, links.length);
    if (current < survey.pageCount) {
      const { offsets, items } = graph.links;
      if (!links)
        offerAll(items, offsets[current], Math.min(offsets[current + 1], offsets[current] + FROM_LINKS));
      offerAll(text.similar.items, text.similar.offsets[current], text.similar.offsets[current + 1]);
    }
    const place = Math.floor(addresses[addresses.length - 1].place);
    offerAll(survey.addresses.pagesInOrder, place - FROM_ADDRESSES, place + 1 + FROM_ADDRESSES);
    offerAll(popular, 0, popular.length);
    for (const [group, chance] of this.groupChances.entries())
      if (chance > 0.3) offerAll(popularInGroup[group], 0, Infinity);
  }

  private sensePopularity(targets: readonly number[]): void {
    const { options, survey, groupChances } = this;
    const { popularity } = this.trails;
    for (const page of targets) {
      // Scaled so that the share scale also tells rare pages apart.
      options.add(
        page,
        Term.recentPopularity,
        (5 * popularity.recentArrivals[page]) / popularity.totalRecentArrivals,
      );
      options.add(page, Term.clickThrough, popularity.clickThrough[page]);
      options.add(page, Term.linksIn, survey.linksToPage.lengthOf(page));
      let lift = 0;
      let appeal = 0;
      for (let group = 0; group < groupChances.length; group++) {
        lift += groupChances[group] * popularity.groupLift[group][page];
        appeal += groupChances[group] * survey.ground.appeal[group][page];
      }
      options.add(page, Term.groupLift, 10 * lift);
      options.add(page, Term.textPreference, Math.max(0, appeal));
    }
  }
}
