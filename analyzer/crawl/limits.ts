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
/** The different addresses that a crawl keeps and does not follow, in characters. That is about 100,000. */
export const MAX_UNFOLLOWED_LENGTH = 4_000_000;
/** Links of pages that wait for a slower page before them. Past this many, no further page is asked for. */
export const MAX_LINKS_WAITING = 200_000;
/** The parser's time grows with the square of the nesting. Browsers too flatten what is deeper. */
export const MAX_NESTING = 512;
/** As much as Chromium takes. */
export const MAX_HEADER_BYTES = 256 * 2 ** 10;
/** Ten times what RFC 9309 asks for. */
export const MAX_ROBOTS_BYTES = 5 * 2 ** 20;
/** The sitemap protocol's own limit. */
export const MAX_SITEMAP_BYTES = 50 * 2 ** 20;
export const MAX_SITEMAPS = 200;
/** Indexes within indexes. The protocol has only one. */
export const MAX_SITEMAP_INDEXES = 5;
export const MAX_SITEMAP_NESTING = 32;
/** A site that fails this many requests in a row is left in peace. */
export const MAX_FAILURES_IN_A_ROW = 20;
export const MAX_RETRY_WAIT = MINUTE;
/** How long a page is remembered after it went, or after it could last be read. */
export const MEMORY_SPAN = 90 * DAY;
