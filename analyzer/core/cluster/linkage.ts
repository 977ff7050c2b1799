import { indices } from '../../../support/arrays.js';
import type { Sequences } from '../../../support/sequences.js';
import { Matcher } from './similarity.js';
import { WalkIndex } from './walk-index.js';

/** A cluster goes by one of its walks. After a merge, the cluster `into` holds both. */
export interface Merge {
  into: number;
  from: number;
  similarity: number;
}

const NONE = -1;

/** The clusters that may still merge. No similarity is stored, so memory is linear in the walks. */
class OpenClusters {
  /** Holds the walk that each open cluster goes by. */
  readonly index: WalkIndex;
  private readonly members: number[][];
  private readonly leaderMatcher: Matcher;
  private readonly memberMatcher: Matcher;

  constructor(
    private readonly walks: Sequences,
    pageCount: number,
    floor: number,
  ) {
    this.members = indices(walks.count).map((walk) => [walk]);
    this.index = new WalkIndex(walks, pageCount, floor);
    this.leaderMatcher = new Matcher(pageCount);
    this.memberMatcher = new Matcher(pageCount);
  }

  /** A cluster goes by its longest walk, which is the one that fewest others resemble. */
  merge(a: number, b: number, similarity: number): Merge {
    const { walks, members } = this;
    const [into, from] = walks.lengthOf(a) >= walks.lengthOf(b) ? [a, b] : [b, a];
    members[into] = members[into].concat(members[from]);
    members[from] = [];
    this.index.retire(from);
    return { into, from, similarity };
  }

  /**
   * The cluster with the highest linkage above `toBeat`. A linkage is the least similarity of any
   * pair, so the pair of walks that the two clusters go by already rules most clusters out.
   */
  nearest(cluster: number, toBeat: number): { cluster: number; linkage: number } {
    const { walks, leaderMatcher } = this;
    const nearest = { cluster: NONE, linkage: toBeat };
    leaderMatcher.setWalk(walks, cluster);
    this.index.search(walks.at(cluster), toBeat, (other) => {
      if (other === cluster || leaderMatcher.similarityToWalk(walks, other) <= nearest.linkage)
        return nearest.linkage;
      const linkage = this.linkage(cluster, other, nearest.linkage);
      if (linkage <= nearest.linkage) return nearest.linkage;
      nearest.cluster = other;
      return (nearest.linkage = linkage);
    });
    return nearest;
  }

  /** Gives up as soon as it cannot be above `toBeat`. */
  private linkage(a: number, b: number, toBeat: number): number {
    const { walks, members, memberMatcher } = this;
    const aIsSmaller = members[a].length < members[b].length;
    const many = members[aIsSmaller ? b : a];
    let least = 1;
    for (const walk of members[aIsSmaller ? a : b]) {
      memberMatcher.setWalk(walks, walk);
      for (let at = 0; at < many.length; at++) {
        least = Math.min(least, memberMatcher.similarityToWalk(walks, many[at]));
        if (least > toBeat) continue;
        // The member that ruled this cluster out is likely to rule out the next, so it goes first.
        [many[0], many[at]] = [many[at], many[0]];
        return least;
      }
    }
    return least;
  }
}

/**
 * Every merge of exact complete linkage at a similarity of `floor` or more, most similar first.
 * It follows a chain of nearest neighbours until two clusters are each other's nearest.
 */
export function completeLinkage(walks: Sequences, pageCount: number, floor: number): Merge[] {
  const clusters = new OpenClusters(walks, pageCount, floor);
  const merges: Merge[] = [];
  for (let first = 0; first < walks.count; first++) {
    while (clusters.index.holds(first)) {
      const chain = [{ cluster: first, linkage: floor - 1e-9 }];
      while (chain.length > 0) {
        const last = chain[chain.length - 1];
        const next = clusters.nearest(last.cluster, last.linkage);
        if (next.cluster !== NONE) {
          chain.push(next);
          continue;
        }
        chain.pop();
        const previous = chain.pop();
        if (previous) merges.push(clusters.merge(previous.cluster, last.cluster, last.linkage));
        else clusters.index.retire(last.cluster);
      }
    }
  }
  return merges.sort((a, b) => b.similarity - a.similarity);
}
