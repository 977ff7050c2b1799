import { indices, sum } from '../../../support/arrays.js';
import type { Sequences } from '../../../support/sequences.js';

/** A group's taste is everybody's, mixed with this many views of its own for each hundred, and a few more. */
const SMOOTHING_SHARE = 0.05;
const SMOOTHING_VIEWS = 20;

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

  /** How much likelier than anybody a member is to view the page, leaving out one visit's own part. */
  lift(group: number, page: number, ownShare = 0, ownViews = 0): number {
    if (this.popularity[page] === 0) return 1;
    const total = Math.max(0, this.totals[group] - ownShare * ownViews);
    const smoothing = SMOOTHING_VIEWS + SMOOTHING_SHARE * total;
    return (
      (Math.max(0, this.views[group][page] - ownShare) / this.popularity[page] + smoothing) /
      (total + smoothing)
    );
  }

  /** The Bhattacharyya overlap of two groups' pages, from 0 to 1. */
  overlap(a: number, b: number): number {
    return overlapOf(this.views[a], this.views[b]);
  }

  /** Each visit is judged by all the others, or it would keep the group that its own pages made. */
  private refine(): void {
    const { visits, membership } = this;
    const allSizes = sum(this.sizes) + membership.length;
    const chances = new Float64Array(membership.length);
    let logGain = 0;
    for (let visit = 0; visit < visits.count; visit++) {
      const [first, end] = [visits.offsets[visit], visits.offsets[visit + 1]];
      let total = 0;
      for (let group = 0; group < chances.length; group++) {
        let chance = (this.sizes[group] + 1) / allSizes;
        for (let at = first; at < end; at++)
          chance *= this.lift(group, visits.items[at], membership[group][visit], end - first);
        total += chances[group] = chance;
      }
      for (let group = 0; group < chances.length; group++) membership[group][visit] = chances[group] / total;
      logGain += Math.log(total);
    }
    this.gain = logGain / visits.items.length;
    this.recount();
  }

  private recount(): void {
    const { offsets, items } = this.visits;
    this.views = this.membership.map((chances) => {
      const views = new Float64Array(this.popularity.length);
      for (let visit = 0; visit < chances.length; visit++) {
        for (let at = offsets[visit]; at < offsets[visit + 1]; at++) views[items[at]] += chances[visit];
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
