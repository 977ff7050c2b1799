import { indices, largest, sum } from '../../../support/arrays.js';
import { Interner } from '../../../support/interner.js';
import { overlapOf } from './mixture.js';

/** What a run remembers of a group, so that the next can know it again. */
export interface KnownGroup {
  id: string;
  name: string;
  /** Its name came from its keywords. */
  namedByInterest: boolean;
  pages: [page: string, share: number][];
}

const PAGES_REMEMBERED = 1000;
/** Groups whose pages overlap less than this are not the same group. */
const SAME_GROUP = 0.6;

export function rememberPages(views: Float64Array, names: readonly string[]): KnownGroup['pages'] {
  const total = sum(views);
  const seen = indices(views.length).filter((page) => views[page] > 0);
  return largest(seen, PAGES_REMEMBERED, (page) => views[page]).map((page) => [
    names[page],
    views[page] / total,
  ]);
}

/** By group, then by tonight's page ids: its share of views. */
export function recallPages(groups: readonly KnownGroup[], names: readonly string[]): Float64Array[] {
  const ids = new Interner(names);
  return groups.map(({ pages }) => {
    const shares = new Float64Array(names.length);
    for (const [page, share] of pages) {
      const id = ids.find(page);
      if (id !== undefined) shares[id] = share;
    }
    return shares;
  });
}

/** For each of tonight's groups, the index of the earlier group that it is, if any. The closest pairs go first. */
export function recognise(
  tonight: readonly Float64Array[],
  earlier: readonly Float64Array[],
): (number | undefined)[] {
  const pairs = tonight.flatMap((views, group) =>
    earlier.map((shares, known) => ({ group, known, overlap: overlapOf(views, shares) })),
  );
  const matches = tonight.map((): number | undefined => undefined);
  for (const { group, known, overlap } of largest(pairs, Infinity, (pair) => pair.overlap)) {
    if (overlap >= SAME_GROUP && matches[group] === undefined && !matches.includes(known))
      matches[group] = known;
  }
  return matches;
}
