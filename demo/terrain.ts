import type { Random } from '../support/random.js';
import { parentOf, type SimulatedSite, snapshotOf } from './site.js';

export const NONE = -1;

/** A page in which this share of the words are an audience's own holds its full interest. */
const GRIPPING_DENSITY = 0.12;
/** How much more a link to such a page pulls than a link to a page of no interest. */
const INTEREST_PULL = 12;
const MENU_PROMINENCE = 0.2;
const FOOTER_PROMINENCE = 0.06;

/** Draws an index from running totals of weights. */
export function drawCumulative(totals: Float64Array, share: number): number {
  const target = share * totals[totals.length - 1];
  let low = 0;
  let high = totals.length - 1;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (totals[middle] > target) high = middle;
    else low = middle + 1;
  }
  return low;
}

export function cumulative(weights: number[]): Float64Array {
  let total = 0;
  return Float64Array.from(weights, (weight) => (total += weight));
}

/** A site as its visitors see it, with pages numbered. Broken pages come after the real ones. */
export class Terrain {
  readonly urls: string[];
  readonly titles: string[];
  readonly links: number[][];
  private readonly parents: number[];
  private readonly interests: Float32Array[];
  private readonly fame: Float64Array[];
  private readonly pulls: (number[] | undefined)[][];
  private readonly wants = new Map<number, { to: number; share: number }[]>();

  /** Unless `steered`, visitors have no interests and no goals, and every link pulls alike. */
  constructor(
    private readonly site: SimulatedSite,
    readonly steered: boolean,
  ) {
    const { pages, audiences, wants } = site;
    this.urls = [...pages.map(({ url }) => url), ...snapshotOf(site).gone];
    const ids = new Map(this.urls.map((url, id) => [url, id]));
    const idOf = (url: string): number => ids.get(url) ?? NONE;
    this.titles = this.urls.map((_, id) => pages[id]?.title ?? 'Page not found');
    this.links = this.urls.map((_, id) => pages[id]?.links.map(idOf) ?? []);
    this.parents = this.urls.map((url) => (url === '/' ? NONE : idOf(parentOf(url))));
    this.interests = audiences.map(() => new Float32Array(this.urls.length));
    this.pulls = audiences.map(() => this.urls.map(() => undefined));
    if (steered) {
      this.readPages();
      for (const { from, to, share } of wants) {
        this.wants.set(idOf(from), [...(this.wants.get(idOf(from)) ?? []), { to: idOf(to), share }]);
      }
    }
    // Search engines send most people to a few pages, and the pages are listed roughly by their fame.
    this.fame = this.interests.map((interest) =>
      cumulative(pages.map((_, id) => (0.02 + interest[id] ** 2) / (id + 10) ** 0.9)),
    );
  }

  private readPages(): void {
    const audienceOf = new Map(
      this.site.audiences.flatMap(({ words }, audience) => words.map((word) => [word, audience] as const)),
    );
    for (const [id, { title, text }] of this.site.pages.entries()) {
      const words = `${title} ${text}`.toLowerCase().match(/[a-z]+/g) ?? [];
      for (const word of words) {
        const audience = audienceOf.get(word) ?? audienceOf.get(word.replace(/s$/, ''));
        if (audience !== undefined) this.interests[audience][id] += 1 / words.length / GRIPPING_DENSITY;
      }
      for (const interest of this.interests) interest[id] = Math.min(1, interest[id]);
    }
  }

  isBroken(page: number): boolean {
    return page >= this.site.pages.length;
  }

  /** From 0 to 1. */
  interest(audience: number, page: number): number {
    return this.interests[audience][page];
  }

  /** A page that one of this audience might arrive at, or come looking for. */
  drawPage(audience: number, random: Random): number {
    return drawCumulative(this.fame[audience], random());
  }

  drawWant(page: number, random: Random): number {
    return this.wants.get(page)?.find(({ share }) => random() < share)?.to ?? NONE;
  }

  /** How strongly each of a page's links draws the eye. */
  pull(audience: number, page: number): number[] {
    let position = 0;
    return (this.pulls[audience][page] ??= this.links[page].map((link) => {
      if (!this.steered) return 1;
      const appeal = 1 + INTEREST_PULL * this.interest(audience, link);
      if (this.site.footer.includes(this.urls[link])) return appeal * FOOTER_PROMINENCE;
      if (this.site.menu.includes(this.urls[link])) return appeal * MENU_PROMINENCE;
      return appeal / Math.sqrt(++position);
    }));
  }

  /** The link to the goal itself, or else to the nearest section above it. */
  towards(page: number, goal: number): number {
    for (let step = goal; step !== NONE && step !== page; step = this.parents[step]) {
      if (this.links[page].includes(step)) return step;
    }
    return NONE;
  }
}
