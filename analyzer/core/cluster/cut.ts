import { indices } from '../../../support/arrays.js';
import { seededRandom } from '../../../support/random.js';
import type { DistinctWalks } from '../traffic/walks.js';
import type { Merge } from './linkage.js';
import { Matcher } from './similarity.js';

const SAMPLED_PAIRS = 5000;

/** Distinct walks in clusters, as the merges are applied one by one. */
export class Partition {
  readonly members: number[][];
  readonly clusterOf: Int32Array;

  constructor(walkCount: number) {
    this.members = indices(walkCount).map((walk) => [walk]);
    this.clusterOf = new Int32Array(indices(walkCount));
  }

  apply({ into, from }: Merge): void {
    for (const walk of this.members[from]) {
      this.members[into].push(walk);
      this.clusterOf[walk] = into;
    }
    this.members[from] = [];
  }
}

/** Gives the mean similarity of sessions in different clusters, from one fixed sample of pairs. */
function extraSimilarity({ walks, distinctOf }: DistinctWalks, matcher: Matcher): (of: Partition) => number {
  const random = seededRandom(distinctOf.length);
  const draw = (): number => distinctOf[Math.floor(random() * distinctOf.length)];
  const pairs = indices(SAMPLED_PAIRS).map(() => {
    const [a, b] = [draw(), draw()];
    return { a, b, similarity: matcher.setWalk(walks, a).similarityToWalk(walks, b) };
  });
  return ({ clusterOf }) => {
    // One imagined pair of equals keeps the ratio meaningful where no pair is left, or none is alike.
    let total = 1;
    let count = 1;
    for (const { a, b, similarity } of pairs) {
      if (clusterOf[a] === clusterOf[b]) continue;
      total += similarity;
      count++;
    }
    return total / count;
  };
}

/**
 * The similarity at which to stop merging: the one with the least extra over intra similarity
 * (section 4.2.1). Intra is a session's mean similarity to the others in its cluster, and zero for
 * a session alone; otherwise leaving every session alone would always win.
 */
export function chooseCut(distinct: DistinctWalks, merges: readonly Merge[], pageCount: number): number {
  if (merges.length === 0) return 1;
  const { walks, weights } = distinct;
  const matcher = new Matcher(pageCount);
  const extraOf = extraSimilarity(distinct, matcher);
  const partition = new Partition(walks.count);
  const sessions = weights.slice();
  const pairSimilarity = weights.map((copies) => (copies * (copies - 1)) / 2);
  const intraOf = (cluster: number): number =>
    (2 * pairSimilarity[cluster]) / Math.max(1, sessions[cluster] - 1);

  let intra = indices(walks.count).reduce((total, walk) => total + intraOf(walk), 0);
  let best = { cut: 1, ratio: extraOf(partition) / intra };
  for (const [index, merge] of merges.entries()) {
    const { into, from, similarity } = merge;
    intra -= intraOf(into) + intraOf(from);
    for (const a of partition.members[from]) {
      matcher.setWalk(walks, a);
      for (const b of partition.members[into]) {
        pairSimilarity[into] += weights[a] * weights[b] * matcher.similarityToWalk(walks, b);
      }
    }
    pairSimilarity[into] += pairSimilarity[from];
    sessions[into] += sessions[from];
    intra += intraOf(into);
    partition.apply(merge);
    if (merges[index + 1]?.similarity === similarity) continue;
    const ratio = extraOf(partition) / intra;
    if (ratio < best.ratio) best = { cut: similarity, ratio };
  }
  return best.cut;
}
