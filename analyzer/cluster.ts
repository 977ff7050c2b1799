import { Interner } from '../support/interner.js';
import { Sequences } from '../support/sequences.js';
import { clusterWalks } from './core/cluster/index.js';

export interface VisitClusters {
  /** Any two visits in one cluster are at least this similar. */
  cut: number;
  /** Largest first. `members` are indices of the visits that were given. */
  clusters: { members: number[]; medoid: string[] }[];
}

/** Exact complete-linkage clusters of visits, by the longest common subsequence of their pages. */
export function cluster(visits: readonly (readonly string[])[]): VisitClusters {
  const pages = new Interner();
  const walks = Sequences.from(visits.map((visit) => visit.map((page) => pages.idOf(page))));
  const { cut, clusters } = clusterWalks({ walks, pageCount: pages.size });
  return {
    cut,
    clusters: clusters.map(({ members, medoid }) => ({
      members,
      medoid: medoid.map((page) => pages.names[page]),
    })),
  };
}
