import type { Lists, SparseRows } from '../../../../support/sparse.js';
import { NO_PARENT, type Traffic } from '../../traffic/index.js';
import type { SiteGraph } from '../../traffic/site-graph.js';

/** The real visits that lay the trails, oldest first. The columns are those of `Traffic`. */
export interface SessionColumns {
  views: Lists;
  parent: Int32Array;
  start: Float64Array;
  group: Uint8Array;
}

/** Everything that the colony's features are read from. */
export interface TrainingData {
  graph: SiteGraph;
  text: { vectors: SparseRows; similar: SparseRows; mentions: Float32Array; termCount: number };
  columns: SessionColumns;
  /** By group, then page: μ·L. */
  appeal: Float32Array[];
}

/** The sessions from `first` on. */
export function sessionColumnsOf(
  { views, parent, start }: Traffic,
  group: Uint8Array,
  first: number,
): SessionColumns {
  const firstView = views.offsets[first];
  return {
    views: {
      offsets: views.offsets.subarray(first).map((view) => view - firstView),
      items: views.items.slice(firstView),
    },
    parent: parent.subarray(firstView).map((view) => (view === NO_PARENT ? view : view - firstView)),
    start: start.slice(first),
    group: group.slice(first),
  };
}
