import type { Crawl, CrawledPage, Loss, PageContent } from '../../contract/snapshot.js';
import { ownTexts } from './boilerplate.js';
import { MAX_REDIRECTS, MEMORY_SPAN } from './limits.js';
import type { Links } from './links.js';
import type { PageResult } from './reader.js';
import { findShells, fingerprintOf } from './shell.js';

/** What is now known of each page. A page that could not be read stays as it was last seen. */
function remember(results: Map<string, PageResult>, before: Map<string, CrawledPage>, now: number) {
  const memory: CrawledPage[] = [];
  const losses: Loss[] = [];
  const appShells = new Set(
    [...results.values()].flatMap((result) =>
      result.kind === 'page' && result.record.extract!.isShell ? fingerprintOf(result.record.extract!) : [],
    ),
  );
  for (const page of new Set([...results.keys(), ...before.keys()])) {
    const result = results.get(page);
    const known = before.get(page);
    const since = known && !known.extract ? known.since : now;
    // An earlier version did not note when a gone page last answered.
    const lastSeen = known && (known.extract ? known.since : (known.lastSeen ?? since - 1));
    // A host of plain files answers an app's every route with its shell, as the page for a 404.
    if (result?.kind === 'gone' && result.shell && appShells.has(result.shell)) continue;
    if (result?.kind === 'page') memory.push(result.record);
    else if (result?.kind === 'gone' || (result?.kind === 'moved' && result.forGood && known)) {
      losses.push({ page, since, lastSeen, title: (result.kind === 'gone' && result.title) || undefined });
      if (known && now - since < MEMORY_SPAN) memory.push({ page, address: known.address, since, lastSeen });
    } else if (known && (!result || result.kind === 'failed') && now - known.since < MEMORY_SPAN) {
      memory.push(known);
      if (!known.extract) losses.push({ page, since, lastSeen });
    }
  }
  return { memory, losses };
}

export function assemble(
  results: Map<string, PageResult>,
  before: Map<string, CrawledPage>,
  links: Links,
  takenAt: number,
): Crawl {
  const { memory, losses } = remember(results, before, takenAt);
  const live = memory.filter(({ extract }) => extract);
  const shells = findShells(live);
  const readable = live.filter((record) => !shells.has(record));
  const texts = new Map(
    ownTexts(readable.map(({ extract }) => extract!)).map((text, at) => [readable[at], text]),
  );
  const titles = new Map<string, number>();
  for (const { extract } of live) titles.set(extract!.title, (titles.get(extract!.title) ?? 0) + 1);

  /** Adds the pages where a click on a link may land. */
  const land = (page: string, landings: Set<string>, redirects = 0): void => {
    const result = results.get(page);
    if (result?.kind === 'file') return;
    const moved = result?.kind === 'moved' && redirects < MAX_REDIRECTS;
    // A passing redirect is often to a login, which those who are logged in never see.
    if (!moved || !result.forGood) landings.add(page);
    if (moved) land(result.to.page, landings, redirects + 1);
  };

  const pages = live.map((record): PageContent => {
    const { page, extract } = record;
    const { title, language, hrefs, hasMoreLinks } = extract!;
    const known = { url: page, ...(language && { language }) };
    if (shells.has(record)) {
      // A shell's title is the app's, unless the server gives each address its own.
      const isOwn = shells.size > 1 && titles.get(title) === 1;
      return { ...known, title: isOwn ? title : '', text: '', isShell: true };
    }
    const resolve = links.resolver(extract!);
    const landings = new Set<string>();
    for (const href of hrefs) {
      const link = resolve(href);
      if (link) land(link.page, landings);
    }
    landings.delete(page);
    return {
      ...known,
      title,
      text: texts.get(record)!,
      links: [...landings],
      ...(hasMoreLinks && { hasMoreLinks }),
    };
  });
  return { snapshot: { takenAt, pages, gone: losses.map(({ page }) => page), losses }, memory };
}
