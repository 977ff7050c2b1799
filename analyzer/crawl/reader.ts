import { decodeBuffer } from 'encoding-sniffer';
import { isUnsafePage } from '../../contract/page/unsafe.js';
import type { CrawledPage } from '../../contract/snapshot.js';
import { extract, languageOf } from './extract.js';
import { describe, type Fetcher, type HttpAnswer, isFailure, redirectOf } from './http.js';
import { MAX_REDIRECTS } from './limits.js';
import type { Link, Links } from './links.js';
import type { Robots } from './robots.js';

export type PageResult =
  | { kind: 'page'; record: CrawledPage }
  | { kind: 'moved'; to: Link; forGood: boolean }
  /** `closed` is there but not for us; `failed` tells nothing either way. */
  | { kind: 'gone' | 'closed' | 'file' | 'too-large' | 'failed'; why: string };

export interface Tools {
  fetcher: Fetcher;
  robots: Robots;
  links: Links;
  pageBytes: number;
  now: number;
}

const HTML = /^(text\/html|application\/xhtml\+xml)/i;

function conditions(known: CrawledPage | undefined, url: URL): Record<string, string> {
  if (!known?.extract || known.address !== url.href) return {};
  if (known.etag) return { 'if-none-match': known.etag };
  return known.lastModified ? { 'if-modified-since': known.lastModified } : {};
}

function toRecord(page: string, url: URL, { headers }: HttpAnswer, body: Buffer, now: number): CrawledPage {
  const transportLayerEncodingLabel = /charset=["']?([\w-]+)/i.exec(headers['content-type'] ?? '')?.[1];
  const found = extract(
    decodeBuffer(body, { transportLayerEncodingLabel, defaultEncoding: 'utf-8' }),
    url.href,
  );
  found.language ??= languageOf(headers['content-language']);
  if (/\b(nofollow|none)\b/i.test(String(headers['x-robots-tag']))) found.unfollowed = found.hrefs;
  // Dates count whole seconds, so a page that was edited in this very second could change unnoticed.
  const lastModified = headers['last-modified'] === headers.date ? undefined : headers['last-modified'];
  return { page, address: url.href, etag: headers.etag, lastModified, extract: found, since: now };
}

function kindOf(answer: HttpAnswer): 'gone' | 'closed' | 'file' | 'too-large' | 'failed' {
  if (isFailure(answer)) return 'failed';
  if (answer.status === 404 || answer.status === 410) return 'gone';
  if (answer.status !== 200) return 'closed';
  return answer.tooLarge ? 'too-large' : 'file';
}

/** Fetches one page, following redirects only as long as they name the same page. */
export async function readPage(
  { page, address }: Required<Link>,
  known: CrawledPage | undefined,
  { fetcher, robots, links, pageBytes, now }: Tools,
): Promise<PageResult> {
  let url = new URL(known?.extract ? known.address : address);
  for (let redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
    const allowed = await robots.allow(url);
    if (typeof allowed === 'string') return { kind: 'failed', why: allowed };
    if (!allowed) return { kind: 'closed', why: `robots.txt does not allow ${url.href}` };

    const answer = await fetcher.get(url, {
      maxBytes: pageBytes,
      type: HTML,
      headers: conditions(known, url),
    });
    if (answer.status === 304 && known?.extract) {
      return { kind: 'page', record: { ...known, since: now } };
    }
    let next = redirectOf(answer, url);
    if (answer.body) {
      const record = toRecord(page, url, answer, answer.body, now);
      const { refresh, base } = record.extract!;
      next = (refresh && URL.parse(refresh, base)) || undefined;
      if (!next || next.href === url.href) return { kind: 'page', record };
    }
    if (!next) return { kind: kindOf(answer), why: describe(answer, url) };

    const to = links.to(next);
    if (to && to.page !== page)
      return { kind: 'moved', to, forGood: [200, 301, 308].includes(answer.status) };
    if (!to || isUnsafePage(next.href)) {
      return { kind: 'closed', why: `${url.href} redirects to ${next.origin}${next.pathname}` };
    }
    url = next;
  }
  return { kind: 'closed', why: `${address} redirects without end` };
}
