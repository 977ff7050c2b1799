import { indices } from '../arrays.js';
import type { Sequences } from '../sequences.js';
import { Matcher } from '../similarity.js';
import { WalkIndex } from '../walks.js';

/** A cluster goes by one of its walks. After a merge, the cluster `into` holds both. */
export interface Merge {
  into: number;
  from: number;
  similarity: number;
}

const NONE = -1;

/** The clusters that may still merge. No similarity is stored, so memory is linear in the walks. */
class OpenClusters {
  readonly isOpen: Uint8Array;
  private readonly members: number[][];
  private readonly index: WalkIndex;
  /** By page: the end of its holders that may still be open. Closed ones are swapped past it. */
  private readonly holdersEnd: Uint32Array;
  private readonly leaderMatcher: Matcher;
  private readonly memberMatcher: Matcher;

  constructor(
    private readonly walks: Sequences,
    pageCount: number,
  ) {
    this.isOpen = new Uint8Array(walks.count).fill(1);
    this.members = indices(walks.count).map((walk) => [walk]);
    this.index = new WalkIndex(walks, pageCount);
    this.holdersEnd = this.index.holders.offsets.slice(1);
    this.leaderMatcher = new Matcher(pageCount);
    this.memberMatcher = new Matcher(pageCount);
  }

  merge(a: number, b: number, similarity: number): Merge {
    const [into, from] = this.members[a].length >= this.members[b].length ? [a, b] : [b, a];
    for (const walk of this.members[from]) this.members[into].push(walk);
    this.members[from] = [];
    this.isOpen[from] = 0;
    return { into, from, similarity };
  }

  /**
   * The cluster with the highest linkage above `toBeat`. A linkage is the least similarity of any
   * pair, so the pair of walks that the two clusters go by already rules most clusters out.
   */
  nearest(cluster: number, toBeat: number): { cluster: number; linkage: number } {
    const { walks, index, isOpen, holdersEnd, leaderMatcher } = this;
    const { offsets, items: holders } = index.holders;
    const pages = index.begin(walks.at(cluster));
    index.meets(cluster);
    leaderMatcher.setWalk(walks, cluster);
    let nearest = NONE;
    for (let taken = 0; taken < pages.length; taken++) {
      const page = pages[taken];
      const left = pages.length - taken;
      const ceiling = left / pages.length;
      for (let at = offsets[page]; at < holdersEnd[page] && ceiling > toBeat; at++) {
        const other = holders[at];
        if (!isOpen[other]) {
          holders[at--] = holders[--holdersEnd[page]];
          continue;
        }
        const length = walks.lengthOf(other);
        if (Math.min(left, length) / Math.max(pages.length, length) <= toBeat || !index.meets(other))
          continue;
        if (leaderMatcher.similarityToWalk(walks, other) <= toBeat) continue;
        const linkage = this.linkage(cluster, other, toBeat);
        if (linkage <= toBeat) continue;
        toBeat = linkage;
        nearest = other;
      }
    }
    return { cluster: nearest, linkage: toBeat };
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
  const clusters = new OpenClusters(walks, pageCount);
  const merges: Merge[] = [];
  for (let first = 0; first < walks.count; first++) {
    while (clusters.isOpen[first]) {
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
        else clusters.isOpen[last.cluster] = 0;
      }
    }
  }
  return merges.sort((a, b) => b.similarity - a.similarity);
}
