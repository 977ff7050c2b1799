import { sum } from '../../../support/arrays.js';
import { Interner } from '../../../support/interner.js';
import { Sequences } from '../../../support/sequences.js';
import { type Draft, type Drafts, lengthOfDraft } from './drafts.js';
import { NO_PARENT, OTHER_PAGES } from './index.js';

/**
 * The views of these sessions in the columns of a Traffic. `names` is by drafted page. Where two personal addresses
 * have become one page, a step between them is a reload.
 */
export function layOutViews(drafts: Drafts, sessions: readonly Draft[], names: readonly string[]) {
  const pages = new Interner();
  const idOf = new Int32Array(names.length).fill(-1);
  const offsets = new Uint32Array(sessions.length + 1);
  const most = sum(sessions.map(lengthOfDraft));
  const [items, parent] = [new Int32Array(most), new Int32Array(most)];
  const [dwell, elapsed] = [new Float32Array(most), new Float32Array(most)];
  /** By drafted view: the view that it is, or is a part of, and how many views there are by then. */
  const [viewOf, viewsUpTo] = [new Int32Array(drafts.page.length), new Int32Array(drafts.page.length)];
  let count = 0;
  for (const [session, { firstView, endView }] of sessions.entries()) {
    for (let drafted = firstView; drafted < endView; drafted++) {
      const page = drafts.page[drafted];
      if (idOf[page] < 0) idOf[page] = pages.idOf(names[page]);
      const from = drafted === firstView ? NO_PARENT : viewOf[firstView + drafts.parent[drafted]];
      let view = count;
      if (from !== NO_PARENT && items[count - 1] === idOf[page]) view = count - 1;
      else if (from !== NO_PARENT && items[from] === idOf[page]) view = from;
      if (view === count || names[page] === OTHER_PAGES) {
        view = count++;
        items[view] = idOf[page];
        parent[view] = from;
        elapsed[view] = drafts.elapsed[drafted];
      }
      dwell[view] += drafts.dwell[drafted];
      viewOf[drafted] = view;
      viewsUpTo[drafted] = count;
    }
    offsets[session + 1] = count;
  }
  return {
    pages,
    /** By drafted page. */
    idOf,
    views: new Sequences(offsets, items.subarray(0, count)),
    parent: parent.subarray(0, count),
    dwell: dwell.subarray(0, count),
    elapsed: elapsed.subarray(0, count),
    /** How many views there are before a position in a draft. */
    viewsBefore: ({ firstView }: Draft, position: number): number =>
      position === 0 ? viewOf[firstView] : viewsUpTo[firstView + position - 1],
    repeats: most - count,
  };
}
