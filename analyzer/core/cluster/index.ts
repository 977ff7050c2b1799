import type { Lists } from '../../../support/sparse.js';
import { distinctWalks } from '../traffic/walks.js';
import { chooseCut, Partition } from './cut.js';
import { completeLinkage } from './linkage.js';
import { medoidOf } from './medoid.js';
import { Matcher } from './similarity.js';

/** Walks with less than a third in common are never one cluster. */
export const LOWEST_CUT = 1 / 3;

export interface Cluster {
  /** Indices of the walks that were given. */
  members: number[];
  medoid: number[];
}

export interface Clustering {
  /** Any two walks in one cluster are at least this similar. */
  cut: number;
  /** Largest first. */
  clusters: Cluster[];
}

export function clusterWalks({ walks, pageCount }: { walks: Lists; pageCount: number }): Clustering {
  const distinct = distinctWalks(walks);
  const merges = completeLinkage(distinct.walks, pageCount, LOWEST_CUT);
  const cut = chooseCut(distinct, merges, pageCount);
  const partition = new Partition(distinct.walks.count);
  for (const merge of merges) if (merge.similarity >= cut) partition.apply(merge);

  const matcher = new Matcher(pageCount);
  const clusters = new Map<number, Cluster>();
  for (const [walk, copyOf] of distinct.distinctOf.entries()) {
    const id = partition.clusterOf[copyOf];
    let cluster = clusters.get(id);
    if (!cluster) {
      const medoid = medoidOf(partition.members[id], distinct, matcher);
      clusters.set(id, (cluster = { members: [], medoid: [...distinct.walks.at(medoid)] }));
    }
    cluster.members.push(walk);
  }
  return { cut, clusters: [...clusters.values()].sort((a, b) => b.members.length - a.members.length) };
}
