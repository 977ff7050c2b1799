import type { Crawl } from '../../contract/snapshot.js';
import { UserError } from '../../support/errors.js';
import { assemble } from './assemble.js';
import { changesBetween } from './changes.js';
import { Client } from './http.js';
import { type CrawlLimits, DEFAULT_LIMITS } from './limits.js';
import { type CrawlRules, Links } from './links.js';
import { Robots } from './robots.js';
import { type Exploration, explore } from './traverse.js';

export interface CrawlOptions {
  limits?: Partial<CrawlLimits>;
  /** Milliseconds since 1970. */
  now?: number;
  signal?: AbortSignal;
  onProgress?: (done: number, total: number) => void;
}

function notesOn({ outcomes, reached }: Exploration, limits: CrawlLimits, stopped?: string): string[] {
  const notes: string[] = [];
  if (stopped) notes.push(`The crawl ended early, because ${stopped}.`);
  if (reached === 'pages')
    notes.push(`The crawl stopped at its limit of ${limits.pages.toLocaleString('en')} pages.`);
  if (reached === 'depth') {
    notes.push(`The crawl left out pages that are more than ${limits.depth} links deep and in no sitemap.`);
  }
  const unread = [...outcomes.values()].flatMap((outcome) =>
    outcome.kind === 'failed' || outcome.kind === 'too-large' ? [outcome.why] : [],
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
  const client = new Client(limits, signal);
  const links = new Links(rules);
  const tools = { client, links, robots: new Robots(client, rules), pageBytes: limits.pageBytes, now };
  // The site's settings may have changed since, and with them what counts as one of its pages.
  const remembered = previous?.memory.filter(
    ({ page, address }) => links.to(new URL(address))?.page === page,
  );
  const memory = new Map(remembered?.map((record) => [record.page, record]));

  const exploration = await explore(rules.origins, memory, tools, limits, onProgress).finally(() =>
    client.close(),
  );
  signal?.throwIfAborted();
  const outcomes = [...exploration.outcomes.values()];
  if (!outcomes.some(({ kind }) => kind === 'page')) {
    const why = outcomes.find((outcome) => 'why' in outcome)?.why ?? 'no page of it may be fetched';
    throw new UserError(
      `The site could not be crawled: ${why}; check that its origins are right and open to robots.`,
    );
  }

  const crawl = assemble(exploration.outcomes, memory, links, now);
  if (previous) crawl.snapshot.changes = changesBetween(previous.snapshot.pages, crawl.snapshot.pages);
  crawl.snapshot.notes = notesOn(exploration, limits, client.stopped);
  return crawl;
}
