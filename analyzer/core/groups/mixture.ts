import { indices, sum } from '../../../support/arrays.js';
import type { Sequences } from '../../../support/sequences.js';

/** A group's taste is everybody's, mixed with this many views of its own for each hundred, and a few more. */
const SMOOTHING_SHARE = 0.05;
const SMOOTHING_VIEWS = 20;

const NEGLIGIBLE = 1e-4;

const smoothingOf = (views: number): number => SMOOTHING_VIEWS + SMOOTHING_SHARE * views;

/** Groups as distributions over pages, fitted to visits by expectation-maximisation. */
export class Mixture {
  /** By group, then page: the views that it is credited with. */
  views: Float64Array[] = [];
  /** By group: its visits. */
  sizes: number[] = [];
  /** How much better than one group it explains a page view that it has not seen, in nats. */
  gain = 0;
  private totals: number[] = [];

  constructor(
    /** Each visit's distinct pages. */
    private readonly visits: Sequences,
    /** By page: its share of all their views. */
    private readonly popularity: Float64Array,
    /** By group, then visit: the chance that it belongs there. */
    readonly membership: Float64Array[],
  ) {
    this.recount();
  }

  /** With other memberships, refitted. */
  regrouped(membership: Float64Array[], rounds: number): Mixture {
    const mixture = new Mixture(this.visits, this.popularity, membership);
    for (let round = 0; round < rounds; round++) mixture.refine();
    return mixture;
  }

  /** How much likelier than anybody a member is to view the page. */
  lift(group: number, page: number): number {
    if (this.popularity[page] === 0) return 1;
    const smoothing = smoothingOf(this.totals[group]);
    return (this.views[group][page] / this.popularity[page] + smoothing) / (this.totals[group] + smoothing);
  }

  /** The Bhattacharyya overlap of two groups' pages, from 0 to 1. */
  overlap(a: number, b: number): number {
    return overlapOf(this.views[a], this.views[b]);
  }

  /** Each visit is judged by all the others, or it would keep the group that its own pages made. */
  private refine(): void {
    const { membership } = this;
    const { offsets, items, count } = this.visits;
    const allSizes = sum(this.sizes) + membership.length;
    const rarity = this.popularity.map((share) => 1 / share);
    const totals = new Float64Array(count);
    for (const [group, chances] of membership.entries()) {
      const [views, allViews, prior] = [
        this.views[group],
        this.totals[group],
        (this.sizes[group] + 1) / allSizes,
      ];
      for (let visit = 0; visit < count; visit++) {
        const own = chances[visit];
        const end = offsets[visit + 1];
        const othersViews = Math.max(0, allViews - own * (end - offsets[visit]));
        const smoothing = smoothingOf(othersViews);
        const scale = 1 / (othersViews + smoothing);
        let chance = prior;
        for (let at = offsets[visit]; at < end; at++)
          chance *= ((views[items[at]] - own) * rarity[items[at]] + smoothing) * scale;
        totals[visit] += chances[visit] = chance;
      }
    }
    for (const chances of membership)
      for (let visit = 0; visit < count; visit++) chances[visit] /= totals[visit];
    let logGain = 0;
    for (let visit = 0; visit < count; visit++) logGain += Math.log(totals[visit]);
    this.gain = logGain / items.length;
    this.recount();
  }

  private recount(): void {
    const { offsets, items } = this.visits;
    this.views = this.membership.map((chances) => {
      const views = new Float64Array(this.popularity.length);
      for (let visit = 0; visit < chances.length; visit++) {
        const chance = chances[visit];
        if (chance < NEGLIGIBLE) continue;
        for (let at = offsets[visit], end = offsets[visit + 1]; at < end; at++) views[items[at]] += chance;
      }
      return views;
    });
    this.totals = this.views.map(sum);
    this.sizes = indices(this.membership.length).map((group) => sum(this.membership[group]));
  }
}

export function overlapOf(a: ArrayLike<number>, b: ArrayLike<number>): number {
  let [shared, totalA, totalB] = [0, 0, 0];
  for (let page = 0; page < a.length; page++) {
    shared += Math.sqrt(a[page] * b[page]);
    totalA += a[page];
    totalB += b[page];
  }
  return shared / (Math.sqrt(totalA * totalB) || 1);
}
