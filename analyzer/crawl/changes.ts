import { hasAllLinks, type PageContent, type SnapshotChanges } from '../../contract/snapshot.js';

function missingFrom(links: string[] = [], others: string[] = []): string[] {
  if (links.length === others.length && links.every((link, at) => link === others[at])) return [];
  const known = new Set(others);
  return links.filter((link) => !known.has(link));
}

/** Links are compared on the pages where both snapshots know them all. */
export function changesBetween(before: PageContent[], after: PageContent[]): SnapshotChanges {
  const changes: SnapshotChanges = {
    addedPages: [],
    removedPages: [],
    editedPages: [],
    addedLinks: [],
    removedLinks: [],
  };
  const unmatched = new Map(before.map((page) => [page.url, page]));
  for (const page of after) {
    const { url, title, text, links } = page;
    const old = unmatched.get(url);
    if (!old) {
      changes.addedPages.push(url);
      continue;
    }
    unmatched.delete(url);
    if (old.title !== title || old.text !== text) changes.editedPages.push(url);
    if (!hasAllLinks(old) || !hasAllLinks(page)) continue;
    for (const link of missingFrom(links, old.links)) changes.addedLinks.push([url, link]);
    for (const link of missingFrom(old.links, links)) changes.removedLinks.push([url, link]);
  }
  changes.removedPages = [...unmatched.keys()];
  return changes;
}
