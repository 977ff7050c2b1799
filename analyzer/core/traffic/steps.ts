import { indices } from '../../../support/arrays.js';
import { Sequences } from '../../../support/sequences.js';
import { positionsByKey, type SparseRows, sparseRows, Tally } from '../../../support/sparse.js';
import { NO_PARENT, type Traffic } from './index.js';
import type { SiteGraph } from './site-graph.js';

/** By page: how often each other page was opened from it in the first `sessions`, commonest first. */
export function countSteps({ views, parent }: Traffic, sessions: number, pageCount: number): SparseRows {
  const from = new Int32Array(views.offsets[sessions]);
  for (let view = 0; view < from.length; view++)
    from[view] = parent[view] === NO_PARENT ? -1 : views.items[parent[view]];
  const { offsets, items } = positionsByKey(from, pageCount);
  const tally = new Tally(pageCount);
  return sparseRows(
    indices(pageCount).map((page) => {
      for (let at = offsets[page]; at < offsets[page + 1]; at++) tally.add(views.items[items[at]], 1);
      return tally.drain();
    }),
  );
}

/**
 * By page: where a visitor can go from it. Real sessions leave the link graph by the back button,
 * tabs and search, so steps that were seen count as links, and come first.
 */
export function walkableSteps({ links, gone }: SiteGraph, steps: SparseRows): Sequences {
  const [linked, seen] = [Sequences.revive(links), Sequences.revive(steps)];
  return Sequences.from(
    indices(linked.count).map((page) =>
      gone[page] ? [] : [...new Set([...seen.at(page), ...linked.at(page)])].filter((next) => !gone[next]),
    ),
  );
}
