import { Interner } from '../../../support/interner.js';
import type { Traffic } from './index.js';

export const NO_SECTION = -1;

/** The parts of a site, such as its products or its blog. A page is in one at most. */
export interface Sections {
  /** Patterns such as `/blog/*`. */
  names: string[];
  /** By page id: an index in `names`, or NO_SECTION. */
  ofPage: Int32Array;
  /** By section: 1 where its single pages are too rare to speak of, so that the report speaks of the section. */
  isFolded: Uint8Array;
}

export function findSections({ pages }: Pick<Traffic, 'pages' | 'views'>): Sections {
  const names = new Interner();
  const ofPage = Int32Array.from(pages.names, (page) => {
    const folder = /^\/[^/?#*]+\//.exec(page)?.[0];
    return folder ? names.idOf(`${folder}*`) : NO_SECTION;
  });
  return { names: names.names, ofPage, isFolded: new Uint8Array(names.size) };
}
