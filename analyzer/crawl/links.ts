import { NAMELESS } from '../../contract/beacon.js';
import { caselessName, isWindowsPage } from '../../contract/page/case.js';
import { isOwnOrigin, isRedacted, keptAs, type PageRules, toPublicPage } from '../../contract/page/index.js';
import { matchesPattern } from '../../contract/page/patterns.js';
import { isUnsafePage } from '../../contract/page/unsafe.js';
import type { Extract } from '../../contract/snapshot.js';
import { memoizeText } from '../../support/memo.js';

export interface CrawlRules extends PageRules {
  excludePaths?: readonly string[];
}

export interface Link {
  page: string;
  /** Where to fetch it. Absent for a page that must be left alone. */
  address?: string;
}

const NOT_A_PAGE =
  /\.(a?png|jpe?g|gif|webp|avif|svg|ico|bmp|tiff?|css|json|xml|rss|atom|txt|csv|ics|pdf|docx?|xlsx?|pptx?|od[tsp]|epub|zip|[tg]?gz|bz2|xz|7z|rar|tar|exe|msi|dmg|pkg|apk|deb|rpm|iso|mp[34]|m4[av]|mov|avi|mkv|webm|ogg|wav|flac|woff2?|ttf)$/i;
/** A relative link on a page that answers at any depth makes `/a/b/a/b/a/b`. */
const LOOPING_PATH = /((?:\/[^/]+){1,3})\1\1(\/|$)/;
const SAME_ON_EVERY_PAGE = /^(\/|https?:\/\/)/;
const REMEMBERED_CHARACTERS = 4_000_000;
const MOST_SPELLINGS = 50_000;

/** Turns the addresses in a site's HTML into its pages. */
export class Links {
  /** By the origin of the page that a link is on. */
  private readonly resolvers = new Map<string, (href: string) => Link | null>();

  /** The first spelling that was met of each page whose letter case makes no difference. */
  private readonly spellings = new Map<string, string>();

  constructor(private readonly rules: CrawlRules) {}

  /** Gives the link for each of the page's hrefs, or undefined where that leads to no page of the site. */
  resolver({ base }: Pick<Extract, 'base'>): (href: string) => Link | undefined {
    const { origin } = new URL(base);
    const resolve =
      this.resolvers.get(origin) ?? memoizeText((href) => this.from(origin, href), REMEMBERED_CHARACTERS);
    this.resolvers.set(origin, resolve);
    return (href) =>
      resolve(SAME_ON_EVERY_PAGE.test(href) ? href : (URL.parse(href, base)?.href ?? 'invalid:')) ??
      undefined;
  }

  private from(origin: string, href: string): Link | null {
    const url = URL.parse(href, URL.canParse(origin) ? origin : undefined);
    if (!url || !isOwnOrigin(url.origin, this.rules)) return null;
    // A link that differs only by its scheme or by `www.` would only be redirected back here.
    const nearby = isOwnOrigin(url.origin, { origins: [origin], keepParameters: [] });
    return this.to(url, nearby ? origin : url.origin) ?? null;
  }

  private pageAt(url: URL): string | undefined {
    const page = NOT_A_PAGE.test(url.pathname) ? undefined : toPublicPage(url.href, this.rules);
    if (page === undefined || !isWindowsPage(page)) return page;
    const key = caselessName(page);
    if (!this.spellings.has(key) && this.spellings.size < MOST_SPELLINGS) this.spellings.set(key, page);
    return this.spellings.get(key) ?? page;
  }

  to(url: URL, origin = url.origin): Link | undefined {
    const page = this.pageAt(url);
    if (page === undefined || matchesPattern(page, this.rules.excludePaths ?? [])) return undefined;
    // Only parameters that name the page are sent: the others sort, track or act.
    const kept = url.search
      .slice(1)
      .split('&')
      .filter((pair) => {
        const [name] = new URLSearchParams(pair).keys();
        const isKept = (as: string) => keptAs(as, page.replace(/^\/\/[^/]+|[?#].*/gs, ''), this.rules);
        return name && (isKept(name) || (!pair.includes('=') && isKept(NAMELESS)));
      });
    const address = origin + url.pathname + (kept.length > 0 ? `?${kept.join('&')}` : '');
    const isRoute = page.includes('#');
    const leaveAlone =
      isRoute || isRedacted(page) || isUnsafePage(address) || LOOPING_PATH.test(url.pathname);
    return leaveAlone ? { page } : { page, address };
  }
}
