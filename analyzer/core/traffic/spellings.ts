import { caselessName, isWindowsPage, speller } from '../../../contract/page/case.js';
import { type Drafts, NO_TITLE } from './drafts.js';

/**
 * Names that differ only in letter case are one page if Windows serves it, or if they have one title.
 * It is spelled as the crawl has it, or else as most views do.
 */
export function findCaselessPages({ pages, page, title }: Drafts, crawled: readonly string[]): string[] {
  const views = new Int32Array(pages.size);
  const titles = new Int32Array(pages.size).fill(NO_TITLE);
  for (let view = 0; view < page.length; view++) {
    views[page[view]]++;
    if (title[view] !== NO_TITLE) titles[page[view]] = title[view];
  }
  const spellings = new Map<string, number[]>();
  for (const [id, name] of pages.names.entries()) {
    const key = caselessName(name);
    if (spellings.get(key)?.push(id) === undefined) spellings.set(key, [id]);
  }
  const asCrawled = speller(crawled);
  const hasOneTitle = ([first, ...others]: number[]) =>
    others.length > 0 && titles[first] !== NO_TITLE && others.every((id) => titles[id] === titles[first]);
  return [...spellings.values()]
    .filter((ids) => isWindowsPage(pages.names[ids[0]]) || hasOneTitle(ids))
    .map((ids) => ids.sort((a, b) => views[b] - views[a] || (pages.names[a] < pages.names[b] ? -1 : 1)))
    .map(([commonest]) => asCrawled(pages.names[commonest]))
    .sort();
}
