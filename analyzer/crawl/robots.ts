import { Parser } from 'htmlparser2';
import { createRequire } from 'node:module';
import { gunzipSync } from 'node:zlib';
import { isOwnOrigin, type PageRules } from '../../contract/page/index.js';
import { SECOND } from '../../support/time.js';
import { describe, type Fetcher, type HttpAnswer, isFailure, redirectOf, ROBOT_NAME } from './http.js';
import { MAX_REDIRECTS, MAX_SITEMAP_BYTES, MAX_SITEMAPS } from './limits.js';

interface RobotsFile {
  isAllowed(url: string, robot: string): boolean | undefined;
  getCrawlDelay(robot: string): number | undefined;
  getSitemaps(): string[];
}

// The package's own types declare it as `any`.
const parseRobots = createRequire(import.meta.url)('robots-parser') as (
  url: string,
  text: string,
) => RobotsFile;

function readSitemap(body: Buffer): { pages: string[]; sitemaps: string[] } {
  const found = { pages: [] as string[], sitemaps: [] as string[] };
  let xml: string;
  try {
    xml = (body[0] === 0x1f ? gunzipSync(body, { maxOutputLength: MAX_SITEMAP_BYTES }) : body)
      .toString()
      .trim();
  } catch {
    return found;
  }
  if (xml.startsWith('http')) return { ...found, pages: xml.split(/\s+/) };
  let list = found.pages;
  let text = '';
  const parser = new Parser(
    {
      onopentagname(name) {
        if (name === 'sitemapindex') list = found.sitemaps;
        text = '';
      },
      ontext: (part) => (text += part),
      onclosetag: (name) => name === 'loc' && list.push(text.trim()),
    },
    { xmlMode: true },
  );
  parser.end(xml);
  return found;
}

/** What a site's origins tell robots: where they may go, how fast, and which pages there are. */
export class Robots {
  /** A file that could not be had is the reason why. */
  private readonly files = new Map<string, Promise<RobotsFile | string>>();

  constructor(
    private readonly fetcher: Fetcher,
    private readonly rules: PageRules,
  ) {}

  /** Whether the address may be fetched, or else why that is not known. */
  async allow(url: URL): Promise<boolean | string> {
    if (!isOwnOrigin(url.origin, this.rules)) return false;
    const file = await this.fileOf(url.origin);
    return typeof file === 'string' ? file : file.isAllowed(url.href, ROBOT_NAME) === true;
  }

  /** The addresses that the sitemaps list, a file at a time. */
  async *sitemaps(): AsyncGenerator<string[]> {
    const queue = new Set<string>();
    const enqueue = (addresses: string[], base: string): void => {
      for (const address of addresses) {
        const url = URL.parse(address, base);
        if (url && queue.size < MAX_SITEMAPS) queue.add(url.href);
      }
    };
    for (const origin of this.rules.origins) {
      const file = await this.fileOf(origin);
      if (typeof file !== 'string') enqueue([...file.getSitemaps(), '/sitemap.xml'], origin);
    }
    const allowed = async (url: URL): Promise<boolean> => (await this.allow(url)) === true;
    for (const address of queue) {
      const url = new URL(address);
      const body = (await allowed(url)) && (await this.fetch(url, allowed)).body;
      if (!body) continue;
      const { pages, sitemaps } = readSitemap(body);
      enqueue(sitemaps, address);
      yield pages;
    }
  }

  private fileOf(origin: string): Promise<RobotsFile | string> {
    if (!this.files.has(origin)) this.files.set(origin, this.load(new URL('/robots.txt', origin)));
    return this.files.get(origin)!;
  }

  // RFC 9309: a missing file allows everything, and one that cannot be had forbids everything.
  private async load(url: URL): Promise<RobotsFile | string> {
    const answer = await this.fetch(url, (next) => isOwnOrigin(next.origin, this.rules));
    if (isFailure(answer) || (answer.status === 200 && !answer.body)) return describe(answer, url);
    const file = parseRobots(url.href, answer.body?.toString() ?? '');
    this.fetcher.slowTo((file.getCrawlDelay(ROBOT_NAME) ?? 0) * SECOND);
    return file;
  }

  private async fetch(start: URL, mayFollow: (url: URL) => boolean | Promise<boolean>): Promise<HttpAnswer> {
    for (let url = start, redirects = 0; ; redirects++) {
      const answer = await this.fetcher.get(url, { maxBytes: MAX_SITEMAP_BYTES });
      const next = redirectOf(answer, url);
      if (!next || redirects === MAX_REDIRECTS || !(await mayFollow(next))) return answer;
      url = next;
    }
  }
}
