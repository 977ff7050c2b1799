import { Interner } from '../../../support/interner.js';
import { Sequences } from '../../../support/sequences.js';
import { NO_PARENT, OTHER_PAGES, type Traffic } from './index.js';
import { longestBranches } from './walks.js';

/** Where each session went. A Traffic is one, and so is the same traffic with sections in place of their pages. */
export type Steps = Pick<Traffic, 'pages' | 'views' | 'parent'>;
export type Movement = Steps & Pick<Traffic, 'walks'>;

/**
 * The same sessions, with each page under the name that `nameOf` gives it. A view opened from one of the same
 * name is part of that one, as a reload is.
 */
export function fold({ pages, views, parent }: Steps, nameOf: (page: number) => string): Movement {
  const names = new Interner();
  const idOf = Int32Array.from(pages.names, (_, page) => names.idOf(nameOf(page)));
  const offsets = new Uint32Array(views.count + 1);
  const [items, opener, foldedView] = [0, 1, 2].map(() => new Int32Array(parent.length));
  let count = 0;
  for (let session = 0; session < views.count; session++) {
    for (let view = views.offsets[session]; view < views.offsets[session + 1]; view++) {
      const from = parent[view] === NO_PARENT ? NO_PARENT : foldedView[parent[view]];
      const page = idOf[views.items[view]];
      if (from !== NO_PARENT && items[from] === page) foldedView[view] = from;
      else {
        items[count] = page;
        opener[count] = from;
        foldedView[view] = count++;
      }
    }
    offsets[session + 1] = count;
  }
  const folded = new Sequences(offsets, items.subarray(0, count));
  const foldedParent = opener.subarray(0, count);
  let walks: Sequences | undefined;
  return {
    pages: names,
    views: folded,
    parent: foldedParent,
    get walks() {
      return (walks ??= longestBranches(folded, foldedParent, names.find(OTHER_PAGES)));
    },
  };
}

/** What the report calls a page: its section where that is folded, or else its own name. */
export function placeOf({ pages, sections }: Pick<Traffic, 'pages' | 'sections'>, page: number): string {
  const section = sections.ofPage[page];
  return sections.isFolded[section] ? sections.names[section] : pages.names[page];
}

/** The traffic among places. It is the traffic itself where no section is folded. */
export function placesOf<Moved extends Steps & Pick<Traffic, 'sections'>>(traffic: Moved): Moved | Movement {
  return traffic.sections.isFolded.includes(1) ? fold(traffic, (page) => placeOf(traffic, page)) : traffic;
}

/** The places' names, and by page id an index in them. */
export function placeIds(traffic: Pick<Traffic, 'pages' | 'sections'>): {
  names: string[];
  ofPage: Int32Array;
} {
  const places = new Interner();
  const ofPage = Int32Array.from(traffic.pages.names, (_, page) => places.idOf(placeOf(traffic, page)));
  return { names: places.names, ofPage };
}

/** The place at which each session began, as an index in `names`. */
export function entriesOf(traffic: Pick<Traffic, 'pages' | 'views' | 'sections'>) {
  const { offsets, items, count } = traffic.views;
  const { names, ofPage } = placeIds(traffic);
  return { names, ofSession: new Int32Array(count).map((_, session) => ofPage[items[offsets[session]]]) };
}
