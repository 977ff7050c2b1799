import { decodeBuffer } from 'encoding-sniffer';
import { isOwnOrigin, type PageRules } from '../../contract/page/index.js';
import { isUnsafePage } from '../../contract/page/unsafe.js';
import { SECOND } from '../../support/time.js';
import { describe, type Fetcher, type HttpAnswer, isFailure, redirectOf, type Wanted } from './http.js';
import {
  MAX_REDIRECTS,
  MAX_ROBOTS_BYTES,
  MAX_SITEMAP_BYTES,
  MAX_SITEMAP_INDEXES,
  MAX_SITEMAPS,
} from './limits.js';
import { publicAddressesOf } from './public-host.js';
import { RobotsFile } from './robots-file.js';
import { readSitemap } from './sitemap.js';

/** How an address may be fetched, or undefined where it may not. */
type Leave = (url: URL) => Promise<Wanted | undefined>;

const isWeb = ({ protocol }: URL): boolean => protocol === 'http:' || protocol === 'https:';

/** What a site's origins tell robots: where they may go, how fast, and which pages there are. */
export class Robots {
  /** Why a sitemap was left unread, for the first one that was. */
  sitemapFault?: string;
  /** A file that could not be had is the reason why. */
  private readonly files = new Map<string, Promise<RobotsFile | string>>();

  constructor(
    private readonly fetcher: Fetcher,
    private readonly rules: PageRules,
  ) {}

  /** Whether the address may be fetched, or else why that is not known. */
  async allow(url: URL): Promise<boolean | string> {
    if (!isOwnOrigin(url.origin, this.rules) || !isWeb(url)) return false;
    const file = await this.fileOf(url.origin);
    return typeof file === 'string' ? file : file.allows(url);
  }

  /** The addresses that the sitemaps list, a file at a time. */
  async *sitemaps(): AsyncGenerator<string[]> {
    /** By address: how many indexes led to it. */
    const queue = new Map<string, number>();
    const enqueue = (addresses: string[], base: string, indexes: number): void => {
      for (const address of addresses) {
        const href = URL.parse(address, base)?.href;
        if (!href || queue.has(href)) continue;
        if (indexes > MAX_SITEMAP_INDEXES)
          this.sitemapFault ??= `the indexes are more than ${MAX_SITEMAP_INDEXES} deep`;
        else if (queue.size === MAX_SITEMAPS) this.sitemapFault ??= `there are more than ${MAX_SITEMAPS}`;
        else queue.set(href, indexes);
      }
    };
    for (const origin of this.rules.origins) {
      const file = await this.fileOf(origin);
      if (typeof file !== 'string') enqueue([...file.sitemaps, '/sitemap.xml'], origin, 0);
    }
    const leave: Leave = async (url) =>
      !isUnsafePage(url.href) && (await this.allow(url)) === true
        ? { maxBytes: MAX_SITEMAP_BYTES }
        : undefined;
    for (const [address, indexes] of queue) {
      const { answer, url } = await this.fetch(new URL(address), leave);
      if (answer?.tooLarge) this.sitemapFault ??= describe(answer, url);
      if (!answer?.body) continue;
      const { pages, sitemaps, fault } = readSitemap(answer.body);
      if (fault) this.sitemapFault ??= `${url.origin}${url.pathname} ${fault}`;
      enqueue(sitemaps, url.href, indexes + 1);
      yield pages;
    }
  }

  private fileOf(origin: string): Promise<RobotsFile | string> {
    if (!this.files.has(origin)) this.files.set(origin, this.load(new URL('/robots.txt', origin)));
    return this.files.get(origin)!;
  }

  // RFC 9309: a missing file allows everything, and one that cannot be had forbids everything.
  private async load(start: URL): Promise<RobotsFile | string> {
    const { answer, url } = await this.fetch(start, (next) => this.leaveForRobotsFile(next, start));
    if (!answer)
      return `${start.href} redirects to ${url.origin}${url.pathname}, where the crawler may not go`;
    if (redirectOf(answer, url)) return `${start.href} redirects more than ${MAX_REDIRECTS} times`;
    const { status, body } = answer;
    const isMissing = status === 204 || (status >= 400 && !isFailure(answer));
    if (!body && !isMissing) return describe(answer, url);
    const file = new RobotsFile(body ? decodeBuffer(body, { transportLayerEncodingLabel: 'utf-8' }) : '');
    this.fetcher.slowTo(file.delaySeconds * SECOND);
    return file;
  }

  /** A site may keep its robots.txt on any host, but must not steer the crawler into a private network. */
  private async leaveForRobotsFile(url: URL, start: URL): Promise<Wanted | undefined> {
    if (!isWeb(url) || isUnsafePage(url.href)) return undefined;
    const wanted = { maxBytes: MAX_ROBOTS_BYTES };
    const isOnAnotherPort = url.hostname === start.hostname && url.pathname === start.pathname;
    if (isOnAnotherPort || isOwnOrigin(url.origin, this.rules)) return wanted;
    const addresses = await publicAddressesOf(url);
    return addresses && { ...wanted, addresses };
  }

  /** Gives the last address on the way, and its answer unless there was no leave to ask. */
  private async fetch(start: URL, leave: Leave): Promise<{ url: URL; answer?: HttpAnswer }> {
    for (let url = start, redirects = 0; ; redirects++) {
      const wanted = await leave(url);
      if (!wanted) return { url };
      const answer = await this.fetcher.get(url, wanted);
      const next = redirectOf(answer, url);
      if (!next || redirects === MAX_REDIRECTS) return { url, answer };
      url = next;
    }
  }
}
