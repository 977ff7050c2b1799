import { largest } from '../../../../support/arrays.js';
import type { SparseRows } from '../../../../support/sparse.js';

const PATHS = 10;
const BEAM = 200;
const CHOICES_FOLLOWED = 12;
const MAX_PAGES = 10;

export interface PreferredPath {
  pages: number[];
  preference: number;
}

/** The paths of two or more pages, none repeated, with the highest product of preferences from entry to exit. */
export function preferredPaths({ offsets, items, values }: SparseRows, gone: Uint8Array): PreferredPath[] {
  const outside = offsets.length - 2;
  const finished: PreferredPath[] = [];
  let open: PreferredPath[] = [{ pages: [], preference: 1 }];
  for (let length = 0; length <= MAX_PAGES; length++) {
    const longer: PreferredPath[] = [];
    for (const { pages, preference } of open) {
      const page = pages.at(-1) ?? outside;
      for (let at = offsets[page]; at < offsets[page + 1]; at++) {
        const next = items[at];
        if (next === outside) {
          if (length > 1) finished.push({ pages, preference: preference * values[at] });
        } else if (at - offsets[page] < CHOICES_FOLLOWED && !gone[next] && !pages.includes(next)) {
          longer.push({ pages: [...pages, next], preference: preference * values[at] });
        }
      }
    }
    open = largest(longer, BEAM, (path) => path.preference);
  }
  return largest(finished, PATHS, (path) => path.preference);
}
