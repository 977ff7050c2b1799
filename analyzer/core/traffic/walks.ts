import { Sequences } from '../../../support/sequences.js';
import type { Lists } from '../../../support/sparse.js';
import type { Traffic } from './index.js';

/** The sessions from `from` up to `to` that have two or more pages. */
export function multiPageSessions({ walks }: Traffic, from = 0, to = walks.count): number[] {
  const sessions: number[] = [];
  for (let session = from; session < to; session++) if (walks.lengthOf(session) > 1) sessions.push(session);
  return sessions;
}

export function walksOf({ walks }: Pick<Traffic, 'walks'>, sessions: readonly number[]): Sequences {
  return Sequences.from(sessions.map((session) => walks.at(session)));
}

export interface DistinctWalks {
  walks: Sequences;
  /** By distinct walk: the summed weight of its copies. */
  weights: Float64Array;
  /** By original walk: which distinct walk it is. */
  distinctOf: Int32Array;
}

/** Merges identical walks, in the order of their first copies. */
export function distinctWalks({ offsets, items }: Lists, weightOf = (_walk: number) => 1): DistinctWalks {
  const count = offsets.length - 1;
  const distinctOf = new Int32Array(count);
  const byPages = new Map<string, number>();
  const walks: Int32Array[] = [];
  const weights: number[] = [];
  for (let walk = 0; walk < count; walk++) {
    const pages = items.subarray(offsets[walk], offsets[walk + 1]);
    const key = pages.join();
    let distinct = byPages.get(key);
    if (distinct === undefined) {
      byPages.set(key, (distinct = walks.push(pages) - 1));
      weights.push(0);
    }
    weights[distinct] += weightOf(walk);
    distinctOf[walk] = distinct;
  }
  return { walks: Sequences.from(walks), weights: new Float64Array(weights), distinctOf };
}

/** A walk stops short of the page `other`, which would make all walks through rare pages look alike. */
export function longestBranches(views: Sequences, parent: Int32Array, other?: number): Sequences {
  const depth = new Int32Array(parent.length);
  const offsets = new Uint32Array(views.count + 1);
  const items = new Int32Array(parent.length);
  for (let session = 0; session < views.count; session++) {
    let deepest = views.offsets[session];
    for (let view = deepest + 1; view < views.offsets[session + 1]; view++) {
      const isCut = views.items[view] === other || views.items[parent[view]] === other;
      depth[view] = isCut ? 0 : depth[parent[view]] + 1;
      if (depth[view] > depth[deepest]) deepest = view;
    }
    for (let view = deepest, at = depth[deepest]; at >= 0; view = parent[view], at--) {
      items[offsets[session] + at] = views.items[view];
    }
    offsets[session + 1] = offsets[session] + depth[deepest] + 1;
  }
  return new Sequences(offsets, items.subarray(0, offsets[views.count]));
}
