import type { Crawl, CrawledPage, PageContent } from '../../contract/snapshot.js';
import { ownTexts } from './boilerplate.js';
import { MAX_REDIRECTS, MEMORY_SPAN } from './limits.js';
import type { Links } from './links.js';
import type { PageResult } from './reader.js';

/** What is now known of each page. A page that could not be read stays as it was last seen. */
function remember(results: Map<string, PageResult>, before: Map<string, CrawledPage>, now: number) {
  const memory: CrawledPage[] = [];
  const gone: string[] = [];
  for (const page of new Set([...results.keys(), ...before.keys()])) {
    const result = results.get(page);
    const known = before.get(page);
    if (result?.kind === 'page') memory.push(result.record);
    else if (result?.kind === 'gone' || (result?.kind === 'moved' && result.forGood && known)) {
      gone.push(page);
      const since = known?.extract ? now : known?.since;
      if (since !== undefined && now - since < MEMORY_SPAN)
        memory.push({ page, address: known!.address, since });
    } else if (known && (!result || result.kind === 'failed') && now - known.since < MEMORY_SPAN) {
      memory.push(known);
      if (!known.extract) gone.push(page);
    }
  }
  return { memory, gone };
}

export function assemble(
  results: Map<string, PageResult>,
  before: Map<string, CrawledPage>,
  links: Links,
  takenAt: number,
): Crawl {
  const { memory, gone } = remember(results, before, takenAt);
  const live = memory.filter(({ extract }) => extract);
  const texts = ownTexts(live.map(({ extract }) => extract!));

  /** Adds the pages where a click on a link may land. */
  const land = (page: string, landings: Set<string>, redirects = 0): void => {
    const result = results.get(page);
    if (result?.kind === 'file') return;
    const moved = result?.kind === 'moved' && redirects < MAX_REDIRECTS;
    // A passing redirect is often to a login, which those who are logged in never see.
    if (!moved || !result.forGood) landings.add(page);
    if (moved) land(result.to.page, landings, redirects + 1);
  };

  const pages = live.map(({ page, extract }, index): PageContent => {
    const { title, language, hrefs } = extract!;
    const resolve = links.resolver(extract!);
    const landings = new Set<string>();
    for (const href of hrefs) {
      const link = resolve(href);
      if (link) land(link.page, landings);
    }
    landings.delete(page);
    return { url: page, title, text: texts[index], links: [...landings], ...(language && { language }) };
  });
  return { snapshot: { takenAt, pages, gone }, memory };
}
