import type { PaperParameters } from '../../../../contract/method.js';
import type { Lists, SparseRows } from '../../../../support/sparse.js';

/** The graph that the paper's ants walk. */
export interface AntGraph {
  /** By page: where an ant can go from it. */
  neighbours: Lists;
  /** By page: its vector L over the important keywords, of length 1 or empty. */
  vectors: SparseRows;
  keywordCount: number;
  parameters: PaperParameters;
  seed: number;
}

/** What an ant knows of its cluster. */
export interface Nest {
  /** The cluster's index, which seeds the ant. */
  cluster: number;
  /** The first page of each of its sessions. */
  entries: number[];
  medoid: number[];
  /** The steps of its sessions, each as `from * pageCount + to`. */
  steps: number[];
}

/** A page without keywords adds no utility, so some walks would never end by themselves. */
export const LONGEST_WALK = 30;
