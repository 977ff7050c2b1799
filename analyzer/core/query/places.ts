// Which pages a name stands for. Matching a large site's pages takes longer than counting their views, so the
// answers are kept, and only extended as pages are added.
import { LRUCache } from 'lru-cache';
import { patternFinder } from '../../../contract/page/patterns.js';
import type { Interner } from '../../../support/interner.js';
import { NO_SECTION } from '../traffic/sections.js';

/** The name under which the pages of no section are counted. */
export const OUTSIDE_SECTIONS = '(none)';

export interface Places {
  pages: Interner;
  sections: { names: readonly string[] };
}

const remembered = new WeakMap<Interner, LRUCache<string, Int8Array>>();

function byPage(
  pages: Interner,
  key: unknown[],
  judge: () => (page: string, id: number) => number,
): Int8Array {
  let answers = remembered.get(pages);
  if (!answers) remembered.set(pages, (answers = new LRUCache({ max: 50 })));
  const text = JSON.stringify(key);
  const known = answers.get(text);
  if (known?.length === pages.size) return known;
  const values = new Int8Array(pages.size);
  values.set(known ?? []);
  const valueOf = judge();
  for (let id = known?.length ?? 0; id < values.length; id++) values[id] = valueOf(pages.names[id], id);
  answers.set(text, values);
  return values;
}

/** By page id: an index in the sections' names, or NO_SECTION. */
export const sectionOfPages = ({ pages, sections: { names } }: Places): Int8Array =>
  byPage(pages, ['sections', names], () => patternFinder(names));

/** This and the rest give 1 or 0 by page id. */
export const pagesMatching = (pages: Interner, pattern: string): Int8Array =>
  byPage(pages, ['pattern', pattern], () => {
    const find = patternFinder([pattern]);
    return (page) => Number(find(page) === 0);
  });

const pageNamed = (pages: Interner, name: string): Int8Array =>
  byPage(pages, ['page', name], () => (page) => Number(page === name));

/** Whether it is this page, or lies in this section. */
export function pagesAt(places: Places, place: string): Int8Array {
  const { pages, sections } = places;
  const section = sections.names.indexOf(place);
  if (section !== NO_SECTION || place === OUTSIDE_SECTIONS)
    return byPage(pages, ['section', place, sections.names], () => {
      const sectionOf = sectionOfPages(places);
      return (_, id) => Number(sectionOf[id] === section);
    });
  const isPattern = place.includes('*') && pages.find(place) === undefined;
  return isPattern ? pagesMatching(pages, place) : pageNamed(pages, place);
}

/** The pages whose views count under a filter. Undefined where all do. */
export function pagesCounted(
  places: Places,
  { page, section }: { page?: string; section?: string },
): Int8Array | undefined {
  const { pages, sections } = places;
  if (!page) return section ? pagesAt(places, section) : undefined;
  if (!section) return pageNamed(pages, page);
  return byPage(pages, ['page within', page, section, sections.names], () => {
    const isWithin = pagesAt(places, section);
    return (name, id) => Number(name === page) & isWithin[id];
  });
}
