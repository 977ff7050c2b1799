import type { CrawledPage, Extract } from '../../contract/snapshot.js';
import { type CrawlLimits, MAX_LINKS_WAITING, MAX_UNFOLLOWED_LENGTH } from './limits.js';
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
  /** Pages that are linked to and were not to be read when they were met. */
  const passedOver = { pages: new Set<string>(), length: 0 };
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
  const linkTo = (address: string): Link | undefined => {
    const url = URL.parse(address);
    return url ? links.to(url) : undefined;
  };
  /** What robots.txt disallows takes up no room among the pages. */
  const addIfAllowed = async (link: Link | undefined): Promise<void> => {
    if (!link?.address || traversal.reached === 'pages') return;
    if ((await robots.allow(new URL(link.address))) !== false) add(link);
  };
  const hasRoomFor = ({ page }: Link, href: string): boolean => {
    if (found.has(page) || passedOver.pages.has(page)) return true;
    if (passedOver.length >= MAX_UNFOLLOWED_LENGTH) return false;
    passedOver.pages.add(page);
    passedOver.length += href.length;
    return true;
  };

  /** Queues a page's links, and gives its extract with one link for each page of the site that it leads to. */
  const followLinks = async (extract: Extract, goesOn: boolean): Promise<Extract> => {
    const resolve = links.resolver(extract);
    const unfollowed = new Set(extract.unfollowed);
    const hrefOf = new Map<string, string>();
    let { hasMoreLinks } = extract;
    for (const href of extract.hrefs) {
      const link = resolve(href);
      if (!link) continue;
      const isFollowed = !unfollowed.has(href) && link.address !== undefined;
      if (goesOn && isFollowed && !found.has(link.page)) await addIfAllowed(link);
      if (!hasRoomFor(link, href)) hasMoreLinks = true;
      else if (isFollowed || !hrefOf.has(link.page)) hrefOf.set(link.page, href);
    }
    const hrefs = [...hrefOf.values()];
    return { ...extract, hrefs, unfollowed: hrefs.filter((href) => unfollowed.has(href)), hasMoreLinks };
  };

  const settle = async (page: string, result: PageResult, goesOn: boolean): Promise<void> => {
    if (result.kind === 'moved' && goesOn) add(result.to);
    if (result.kind === 'page') result.record.extract = await followLinks(result.record.extract!, goesOn);
    traversal.results.set(page, result);
  };

  /** Pages are read at once, and settled in their order as soon as may be, which frees their surplus links. */
  const readWaiting = async (goesOn: boolean): Promise<void> => {
    const queue = waiting.values();
    waiting = [];
    let settled: Promise<unknown> = Promise.resolve();
    let linksWaiting = 0;
    const read = async (link: Required<Link>) => {
      const result = await readPage(link, memory.get(link.page), tools);
      onProgress?.(++done, found.size);
      const count = result.kind === 'page' ? result.record.extract!.hrefs.length : 0;
      linksWaiting += count;
      return { result, count };
    };
    const work = async (): Promise<void> => {
      for (const link of queue) {
        if (fetcher.stopped) return;
        const reading = read(link);
        settled = Promise.all([reading, settled]).then(async ([{ result, count }]) => {
          await settle(link.page, result, goesOn);
          linksWaiting -= count;
        });
        await Promise.race([reading, settled]);
        if (linksWaiting > MAX_LINKS_WAITING) await settled;
      }
    };
    await Promise.all(Array.from({ length: limits.concurrency }, work));
    await settled;
  };

  const spread = async (): Promise<void> => {
    for (let depth = 0; waiting.length > 0 && depth <= limits.depth; depth++) await readWaiting(true);
    if (waiting.length > 0) traversal.reached ??= 'depth';
    // A sitemap may yet list these.
    for (const { page } of waiting.splice(0)) found.delete(page);
  };

  for (const origin of origins) add(linkTo(origin));
  await spread();
  for await (const addresses of robots.sitemaps()) {
    for (const address of addresses) if (traversal.reached !== 'pages') await addIfAllowed(linkTo(address));
    if (traversal.reached === 'pages') break;
  }
  await spread();
  // Their links are not followed, or each night would go further into an endless calendar.
  for (const { address } of memory.values()) add(linkTo(address));
  await readWaiting(false);
  return traversal;
}
