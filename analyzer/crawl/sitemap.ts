import { decodeBuffer } from 'encoding-sniffer';
import { Parser } from 'htmlparser2';
import { gunzipSync } from 'node:zlib';
import { MAX_SITEMAP_BYTES, MAX_SITEMAP_NESTING } from './limits.js';

export interface Sitemap {
  pages: string[];
  sitemaps: string[];
  /** Why it could not be read to its end. */
  fault?: string;
}

function readXml(xml: string): Sitemap {
  const found: Sitemap = { pages: [], sitemaps: [] };
  let root: string | undefined;
  let depth = 0;
  let text = '';
  const parser = new Parser(
    {
      onopentagname(name) {
        root ??= name;
        text = '';
        if (++depth <= MAX_SITEMAP_NESTING) return;
        // Many sites answer with a page where they have no sitemap, and that is no fault.
        if (root === 'urlset' || root === 'sitemapindex')
          found.fault = `is nested more than ${MAX_SITEMAP_NESTING} elements deep`;
        parser.pause();
      },
      ontext: (part) => (text += part),
      onclosetag(name) {
        depth--;
        if (name === 'loc') (root === 'sitemapindex' ? found.sitemaps : found.pages).push(text.trim());
      },
    },
    { xmlMode: true },
  );
  parser.end(xml);
  return found;
}

/** Reads XML, an index or a list of addresses, gzipped or not. */
export function readSitemap(body: Buffer): Sitemap {
  let bytes = body;
  try {
    if (body[0] === 0x1f) bytes = gunzipSync(body, { maxOutputLength: MAX_SITEMAP_BYTES });
  } catch (error) {
    return { pages: [], sitemaps: [], fault: error instanceof RangeError ? 'is too large' : 'is damaged' };
  }
  const text = decodeBuffer(bytes, { defaultEncoding: 'utf-8' });
  return text.includes('<') ? readXml(text) : { pages: text.match(/https?:\/\/\S+/g) ?? [], sitemaps: [] };
}
