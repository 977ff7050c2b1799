import type { CrawledPage } from '../../contract/snapshot.js';
import type { CrawlLimits } from './limits.js';
import type { Link } from './links.js';
import { type PageResult, readPage, type Tools } from './reader.js';

export interface Traversal {
  /** By page, in the order found, which does not depend on how fast each answered. */
  results: Map<string, PageResult>;
  /** The limit that left pages unread, if one did. */
  reached?: 'pages' | 'depth';
}

/**
 * Reads a site breadth first: from its home pages, then from its sitemaps, and last the pages that an earlier
 * crawl knew and that nothing links to now. So a limit cuts off the pages that are hardest to reach.
 */
export async function traverse(
  origins: readonly string[],
  memory: Map<string, CrawledPage>,
  tools: Tools,
  limits: CrawlLimits,
  onProgress?: (done: number, total: number) => void,
): Promise<Traversal> {
  const traversal: Traversal = { results: new Map() };
  const { fetcher, links, robots } = tools;
  const found = new Set<string>();
  let waiting: Required<Link>[] = [];
  let done = 0;

  const add = (link: Link | undefined): void => {
    if (!link?.address || found.has(link.page)) return;
    if (found.size === limits.pages) traversal.reached = 'pages';
    else {
      found.add(link.page);
      waiting.push({ page: link.page, address: link.address });
    }
  };
  const addAddress = (address: string): void => {
    const url = URL.parse(address);
    if (url) add(links.to(url));
  };

  const readWaiting = async (): Promise<PageResult[]> => {
    const level = waiting;
    const results: PageResult[] = [];
    const queue = level.entries();
    waiting = [];
    const work = async (): Promise<void> => {
      for (const [index, link] of queue) {
        if (fetcher.stopped) return;
        results[index] = await readPage(link, memory.get(link.page), tools);
        onProgress?.(++done, found.size);
      }
    };
    await Promise.all(Array.from({ length: limits.concurrency }, work));
    results.forEach((result, index) => traversal.results.set(level[index].page, result));
    return results;
  };

  const follow = (result: PageResult): void => {
    if (result.kind === 'moved') add(result.to);
    if (result.kind !== 'page') return;
    const extract = result.record.extract!;
    const resolve = links.resolver(extract);
    const unfollowed = new Set(extract.unfollowed);
    for (const href of extract.hrefs) if (!unfollowed.has(href)) add(resolve(href));
  };

  const spread = async (): Promise<void> => {
    for (let depth = 0; waiting.length > 0 && depth <= limits.depth; depth++) {
      (await readWaiting()).forEach(follow);
    }
    if (waiting.length > 0) traversal.reached ??= 'depth';
    // A sitemap may yet list these.
    for (const { page } of waiting.splice(0)) found.delete(page);
  };

  origins.forEach(addAddress);
  await spread();
  for await (const addresses of robots.sitemaps()) {
    for (const address of addresses) if (traversal.reached !== 'pages') addAddress(address);
    if (traversal.reached === 'pages') break;
  }
  await spread();
  // Their links are not followed, or each night would go further into an endless calendar.
  for (const { address } of memory.values()) addAddress(address);
  await readWaiting();
  return traversal;
}
