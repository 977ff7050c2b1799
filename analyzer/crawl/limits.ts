import { DAY, MINUTE, SECOND } from '../../support/time.js';

export const DEFAULT_LIMITS = {
  pages: 20_000,
  /** Links away from a home page or from a page in a sitemap. This is what ends an endless calendar. */
  depth: 50,
  /** Requests at once, which is as many as a browser makes. */
  concurrency: 6,
  /** Of a page, once decompressed. */
  pageBytes: 5 * 2 ** 20,
  requestMs: 20 * SECOND,
  crawlMs: 30 * MINUTE,
};
export type CrawlLimits = typeof DEFAULT_LIMITS;

export const MAX_REDIRECTS = 5;
export const MAX_TEXT_LENGTH = 20_000;
export const MAX_LINKS_A_PAGE = 5000;
/** The parser's time grows with the square of the nesting. Browsers flatten what is deeper than 512. */
export const MAX_NESTING = 2000;
/** The sitemap protocol's own limit. */
export const MAX_SITEMAP_BYTES = 50 * 2 ** 20;
export const MAX_SITEMAPS = 200;
/** A site that fails this many requests in a row is left in peace. */
export const MAX_FAILURES_IN_A_ROW = 20;
export const MAX_RETRY_WAIT = MINUTE;
/** How long a page is remembered after it went, or after it could last be read. */
export const MEMORY_SPAN = 90 * DAY;
