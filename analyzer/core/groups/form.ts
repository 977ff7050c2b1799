import { indices, largest, sum } from '../../../support/arrays.js';
import { Sequences } from '../../../support/sequences.js';
import type { Lists } from '../../../support/sparse.js';
import type { Cluster } from '../cluster/index.js';
import { Mixture } from './mixture.js';

const SEEDS = 14;
const CLUSTERS_CONSIDERED = 300;
const MOST_GROUPS = 7;
const SMALLEST_SHARE = 0.03;
const FEWEST_VISITS = 25;
const PAGES_A_VISIT = 12;
/** A group is worth a reader's time if it adds this much, in nats a view and as a share of the best gain. */
const PRICE_OF_A_GROUP = 0.01;
const PRICE_AS_SHARE = 0.04;

export interface Grouping {
  /** By group, then page: its views, and how much likelier than anybody a member is to view it. */
  views: Float64Array[];
  lift: Float64Array[];
  /** By group: its visits. */
  sizes: number[];
}

export interface GroupingInput {
  walks: Lists;
  pageCount: number;
  /** Of those walks, largest first. */
  clusters: Cluster[];
  /** Last night's groups, as their shares of views by page. */
  earlier: Float64Array[];
}

/** The pages that say which group a visit is in. */
function tellingPages(walk: Iterable<number>): number[] {
  return [...new Set(walk)].slice(0, PAGES_A_VISIT);
}

/** Large clusters that are unlike one another. */
function seedClusters(clusters: readonly Cluster[]): Cluster[] {
  const open = clusters.slice(0, CLUSTERS_CONSIDERED).map((cluster) => ({ cluster, novelty: 1 }));
  const seeds: Cluster[] = [];
  while (seeds.length < SEEDS) {
    const best = largest(open, 1, ({ cluster, novelty }) => Math.sqrt(cluster.members.length) * novelty).at(
      0,
    );
    if (!best?.novelty) break;
    seeds.push(best.cluster);
    for (const other of open) {
      const { medoid } = other.cluster;
      const unshared = medoid.filter((page) => !best.cluster.medoid.includes(page)).length / medoid.length;
      other.novelty = Math.min(other.novelty, unshared);
    }
  }
  return seeds;
}

/** Joins the two groups that are cheapest to join: alike, or one of them small. */
function withOneGroupFewer(mixture: Mixture): Mixture {
  const { sizes, membership } = mixture;
  const pairs = indices(sizes.length).flatMap((a) => indices(a).map((b) => [a, b]));
  const cost = ([a, b]: number[]): number =>
    (1 - mixture.overlap(a, b)) * Math.sqrt(Math.min(sizes[a], sizes[b]));
  const [[a, b]] = largest(pairs, 1, (pair) => -cost(pair));
  const joined = membership.map((chances) => chances.slice());
  for (let visit = 0; visit < joined[b].length; visit++) joined[b][visit] += joined[a][visit];
  return mixture.regrouped(joined.toSpliced(a, 1), 3);
}

/** Grows groups from the session clusters, then joins them until a handful are left. */
export function formGroups({ walks, pageCount, clusters, earlier }: GroupingInput): Grouping {
  const all = Sequences.revive(walks);
  const visits = Sequences.from(indices(all.count).map((walk) => tellingPages(all.at(walk))));
  const popularity = new Float64Array(pageCount);
  for (const page of visits.items) popularity[page] += 1 / visits.items.length;
  const everybody = new Mixture(visits, popularity, [new Float64Array(visits.count).fill(1)]);

  const seeded = seedClusters(clusters).map(({ members }) => {
    const membership = new Float64Array(visits.count);
    for (const visit of members) membership[visit] = 1;
    return membership;
  });
  const fresh = [everybody];
  for (let mixture = everybody.regrouped(seeded, seeded.length > 1 ? 10 : 0); mixture.sizes.length > 1;) {
    fresh.push(mixture);
    mixture = withOneGroupFewer(mixture);
  }

  const fewest = Math.max(FEWEST_VISITS, SMALLEST_SHARE * visits.count);
  const isReadable = ({ sizes }: Mixture): boolean =>
    sizes.length === 1 || (sizes.length <= MOST_GROUPS && Math.min(...sizes) >= fewest);
  // With few views, any split seems to explain a little.
  const luck = 1 / Math.sqrt(visits.items.length + 1);
  const price = Math.max(
    PRICE_OF_A_GROUP + luck,
    PRICE_AS_SHARE * Math.max(...fresh.map(({ gain }) => gain)),
  );
  const worth = ({ gain, sizes }: Mixture): number => gain - price * sizes.length;
  let best = largest(fresh.filter(isReadable), 1, worth)[0];
  best = best.regrouped(best.membership, 8);
  if (earlier.length > 1) {
    // Last night's groups stay unless tonight's traffic clearly calls for others.
    const carried = everybody.regrouped(membershipUnder(earlier, visits, popularity), 8);
    if (Math.min(...carried.sizes) >= fewest / 2 && worth(carried) + price > worth(best)) best = carried;
  }

  const order = largest(indices(best.sizes.length), Infinity, (group) => best.sizes[group]);
  return {
    views: order.map((group) => best.views[group]),
    lift: order.map((group) => popularity.map((_, page) => best.lift(group, page))),
    sizes: order.map((group) => best.sizes[group]),
  };
}

function membershipUnder(
  shares: readonly Float64Array[],
  visits: Sequences,
  popularity: Float64Array,
): Float64Array[] {
  const membership = shares.map(() => new Float64Array(visits.count));
  for (let visit = 0; visit < visits.count; visit++) {
    const chances = shares.map((share) =>
      visits.at(visit).reduce((chance, page) => chance * (share[page] / popularity[page] + 0.1), 1),
    );
    const total = sum(chances);
    for (const [group, chance] of chances.entries()) membership[group][visit] = chance / total;
  }
  return membership;
}

/** The group that a visit over these pages most likely belongs to. */
export function likeliestGroup(
  { lift, sizes }: Grouping,
  pages: ArrayLike<number>,
  from = 0,
  to = pages.length,
): number {
  let best = 0;
  let bestChance = -1;
  for (let group = 0; group < sizes.length; group++) {
    let chance = sizes[group];
    for (let at = from; at < Math.min(to, from + 2 * PAGES_A_VISIT); at++) chance *= lift[group][pages[at]];
    if (chance <= bestChance) continue;
    best = group;
    bestChance = chance;
  }
  return best;
}
