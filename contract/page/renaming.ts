import { speller } from './case.js';
import { personalPageNamer, type PersonalShape } from './personal.js';

/** How a run makes one page of several stored ones. */
export interface Renaming {
  /** The addresses that count as one page, such as `/order/:id`. */
  personalShapes: PersonalShape[];
  /** The pages that any letter case reaches, as the run spells them. Older runs have none. */
  caselessPages?: string[];
}

export function renamer({ personalShapes, caselessPages = [] }: Renaming): (page: string) => string {
  const [respell, generalize] = [speller(caselessPages), personalPageNamer(personalShapes)];
  return (page) => generalize(respell(page));
}
