import { createHash } from 'node:crypto';
import type { Crawl, PageContent } from '../../contract/snapshot.js';
import { UserError } from '../../support/errors.js';
import { counted } from '../../support/spelling.js';
import { assemble } from './assemble.js';
import { changesBetween } from './changes.js';
import { Fetcher } from './http.js';
import { type CrawlLimits, DEFAULT_LIMITS } from './limits.js';
import { type CrawlRules, Links } from './links.js';
import { Robots } from './robots.js';
import { type Traversal, traverse } from './traverse.js';

export interface CrawlOptions {
  limits?: Partial<CrawlLimits>;
  /** Milliseconds since 1970. */
  now?: number;
  signal?: AbortSignal;
  onProgress?: (done: number, total: number) => void;
}

/** Raise this when the same HTML would give another extract, so that every page is fetched again. */
const READER_VERSION = 2;

const readingOf = ({ origins, keepParameters, excludePaths = [] }: CrawlRules): string =>
  createHash('sha1')
    .update(JSON.stringify([READER_VERSION, origins, keepParameters, excludePaths]))
    .digest('base64')
    .slice(0, 8);

function notesOnUnseenLinks(pages: PageContent[]): string[] {
  const some = (found: PageContent[]): string =>
    `${counted(found.length, 'page')} (${found[0].url}${found.length > 1 ? ', for one' : ''})`;
  const shells = pages.filter(({ isShell }) => isShell);
  const cutShort = pages.filter(({ hasMoreLinks }) => hasMoreLinks);
  return [
    shells.length > 0 &&
      `JavaScript draws ${some(shells)}, and the crawler runs none. Titles and links there come from the visits, and no link is called missing.`,
    cutShort.length > 0 &&
      `The crawl kept only some of the links on ${some(cutShort)}, so no link is called missing there.`,
  ].filter((note) => note !== false);
}

function notesOn({ results, reached }: Traversal, limits: CrawlLimits, stopped?: string): string[] {
  const notes: string[] = [];
  if (stopped) notes.push(`The crawl ended early, because ${stopped}.`);
  if (reached === 'pages')
    notes.push(`The crawl stopped at its limit of ${limits.pages.toLocaleString('en')} pages.`);
  if (reached === 'depth') {
    notes.push(`The crawl left out pages that are more than ${limits.depth} links deep and in no sitemap.`);
  }
  const unread = [...results.values()].flatMap((result) =>
    result.kind === 'failed' || result.kind === 'too-large' ? [result.why] : [],
  );
  if (unread.length === 1) notes.push(`The crawl could not read one page: ${unread[0]}.`);
  if (unread.length > 1)
    notes.push(`The crawl could not read ${unread.length} pages; for one, ${unread[0]}.`);
  return notes;
}

/**
 * Reads a site as a visitor without credentials sees it, by its links and sitemaps alone.
 * Given the crawl before, it asks only for what has changed, and says what did.
 */
export async function crawlSite(
  rules: CrawlRules,
  previous?: Crawl,
  options: CrawlOptions = {},
): Promise<Crawl> {
  const { now = Date.now(), signal, onProgress } = options;
  const limits = { ...DEFAULT_LIMITS, ...options.limits };
  const fetcher = new Fetcher(limits, signal);
  const links = new Links(rules);
  const robots = new Robots(fetcher, rules);
  const tools = { fetcher, links, robots, pageBytes: limits.pageBytes, now, reading: readingOf(rules) };
  // The site's settings may have changed since, and with them what counts as one of its pages.
  const remembered = previous?.memory.filter(
    ({ page, address }) => links.to(new URL(address))?.page === page,
  );
  const memory = new Map(remembered?.map((record) => [record.page, record]));

  const traversal = await traverse(rules.origins, memory, tools, limits, onProgress).finally(() =>
    fetcher.close(),
  );
  signal?.throwIfAborted();
  const results = [...traversal.results.values()];
  if (!results.some(({ kind }) => kind === 'page')) {
    const why = results.find((result) => 'why' in result)?.why ?? 'no page of it may be fetched';
    throw new UserError(
      `The site could not be crawled: ${why}; check that its origins are right and open to robots.`,
    );
  }

  const crawl = assemble(traversal.results, memory, links, now);
  if (previous) crawl.snapshot.changes = changesBetween(previous.snapshot.pages, crawl.snapshot.pages);
  crawl.snapshot.notes = [
    ...notesOnUnseenLinks(crawl.snapshot.pages),
    ...notesOn(traversal, limits, fetcher.stopped),
    ...(robots.sitemapFault ? [`The crawl did not read all the sitemaps: ${robots.sitemapFault}.`] : []),
  ];
  return crawl;
}
