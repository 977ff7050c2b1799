import { decodeBuffer } from 'encoding-sniffer';
import { isUnsafePage } from '../../contract/page/unsafe.js';
import type { CrawledPage, Extract } from '../../contract/snapshot.js';
import { forbidsFollowing } from './directives.js';
import { extract, languageOf } from './extract.js';
import { describe, type Fetcher, type HttpAnswer, isFailure, isGone, redirectOf } from './http.js';
import { MAX_REDIRECTS } from './limits.js';
import type { Link, Links } from './links.js';
import type { Robots } from './robots.js';
import { fingerprintOf } from './shell.js';

export type PageResult =
  | { kind: 'page'; record: CrawledPage }
  | { kind: 'moved'; to: Link; forGood: boolean }
  /** With the title of the error page, or its fingerprint where it is a shell. */
  | { kind: 'gone'; why: string; title?: string; shell?: string }
  /** `closed` is there but not for us; `failed` tells nothing either way. */
  | { kind: 'closed' | 'file' | 'too-large' | 'failed'; why: string };

export interface Tools {
  fetcher: Fetcher;
  robots: Robots;
  links: Links;
  pageBytes: number;
  now: number;
  /** Changes with whatever makes the same HTML give another extract. */
  reading: string;
}

const HTML = /^(text\/html|application\/xhtml\+xml)/i;

function conditions(known: CrawledPage | undefined, url: URL, reading: string): Record<string, string> {
  if (!known?.extract || known.address !== url.href) return {};
  if (known.reading !== reading || known.extract.hasMoreLinks) return {};
  if (known.etag) return { 'if-none-match': known.etag };
  return known.lastModified ? { 'if-modified-since': known.lastModified } : {};
}

function extractOf(body: Buffer, { headers, robotsTags }: HttpAnswer, url: URL): Extract {
  const transportLayerEncodingLabel = /charset=["']?([\w-]+)/i.exec(headers['content-type'] ?? '')?.[1];
  const found = extract(
    decodeBuffer(body, { transportLayerEncodingLabel, defaultEncoding: 'utf-8' }),
    url.href,
  );
  found.language ??= languageOf(headers['content-language']);
  if (robotsTags?.some(forbidsFollowing)) found.unfollowed = found.hrefs;
  return found;
}

function validatorsOf({ headers }: HttpAnswer): Pick<CrawledPage, 'etag' | 'lastModified'> {
  // Dates count whole seconds, so a page that was edited in this very second could change unnoticed.
  const lastModified = headers['last-modified'] === headers.date ? undefined : headers['last-modified'];
  return { etag: headers.etag, lastModified };
}

function withoutPage(answer: HttpAnswer, url: URL): PageResult {
  const why = describe(answer, url);
  if (isFailure(answer)) return { kind: 'failed', why };
  if (isGone(answer)) {
    const shown = answer.errorPage && extractOf(answer.errorPage, answer, url);
    return {
      kind: 'gone',
      why,
      ...(shown?.isShell ? { shell: fingerprintOf(shown) } : { title: shown?.title }),
    };
  }
  if (answer.status !== 200) return { kind: 'closed', why };
  return { kind: answer.tooLarge ? 'too-large' : 'file', why };
}

/** Fetches one page, following redirects only as long as they name the same page. */
export async function readPage(
  { page, address }: Required<Link>,
  known: CrawledPage | undefined,
  { fetcher, robots, links, pageBytes, now, reading }: Tools,
): Promise<PageResult> {
  let url = new URL(known?.extract ? known.address : address);
  for (let redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
    const allowed = await robots.allow(url);
    if (typeof allowed === 'string') return { kind: 'failed', why: allowed };
    if (!allowed) return { kind: 'closed', why: `robots.txt does not allow ${url.href}` };

    const answer = await fetcher.get(url, {
      maxBytes: pageBytes,
      type: HTML,
      headers: conditions(known, url, reading),
    });
    if (answer.status === 304 && known?.extract) {
      return { kind: 'page', record: { ...known, since: now } };
    }
    let next = redirectOf(answer, url);
    if (answer.body) {
      const found = extractOf(answer.body, answer, url);
      const record = {
        page,
        address: url.href,
        ...validatorsOf(answer),
        extract: found,
        reading,
        since: now,
      };
      next = (found.refresh && URL.parse(found.refresh, found.base)) || undefined;
      if (!next || next.href === url.href) return { kind: 'page', record };
    }
    if (!next) return withoutPage(answer, url);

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
