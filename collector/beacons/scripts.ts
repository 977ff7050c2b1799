import type { Request, RequestHandler } from 'express';
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { brotliCompressSync, constants, gzipSync } from 'node:zlib';
import { SERVED_FROM } from '../../contract/beacon.js';
import { memoizeText } from '../../support/memo.js';

/** Of addresses: those of a few hundred sites' tags. */
const REMEMBERED_CHARACTERS = 30_000;

const HEADERS = {
  'Content-Type': 'text/javascript; charset=utf-8',
  'Cache-Control': 'public, max-age=86400, stale-while-revalidate=604800',
  Vary: 'Accept-Encoding',
  'X-Content-Type-Options': 'nosniff',
  // For pages that check the script's integrity or isolate themselves from other origins.
  'Access-Control-Allow-Origin': '*',
  'Cross-Origin-Resource-Policy': 'cross-origin',
};

// Anyone can ask for a new variant, so each must be cheap. Brotli's best quality takes thirty times as long.
const COMPRESSORS = {
  br: (text: string) => brotliCompressSync(text, { params: { [constants.BROTLI_PARAM_QUALITY]: 5 } }),
  gzip: (text: string) => gzipSync(text),
};

/** Behind a proxy the scheme is unknown, so the page's stands in. `X-Forwarded-Host` could poison a shared cache. */
function addressOf({ headers, originalUrl }: Request, publicUrl: string | undefined): string {
  return (publicUrl || `//${headers.host}`) + originalUrl;
}

/** With `<` escaped, it is safe in an inlined script too. */
const toLiteral = (text: string) => JSON.stringify(text).replaceAll('<', '\\x3c');

/** Serves a browser bundle with its own address written into it, so that a copy still knows its settings and collector. */
export function serveScript(name: string, publicUrl?: string): RequestHandler {
  const built = readFileSync(createRequire(import.meta.url).resolve(`#dist/${name}`), 'utf8');
  const pieces = built.split(JSON.stringify(SERVED_FROM));
  const variantAt = memoizeText((address) => {
    const text = pieces.join(toLiteral(address));
    const etag = `W/"${createHash('sha256').update(text).digest('base64url').slice(0, 16)}"`;
    return { etag, bodies: { identity: text, br: COMPRESSORS.br(text), gzip: COMPRESSORS.gzip(text) } };
  }, REMEMBERED_CHARACTERS);
  return (request, response) => {
    const { etag, bodies } = variantAt(addressOf(request, publicUrl));
    const encoding = (['br', 'gzip'] as const).find((candidate) => request.acceptsEncodings(candidate));
    if (encoding) response.set('Content-Encoding', encoding);
    response
      .set(HEADERS)
      .set('ETag', etag)
      .send(bodies[encoding ?? 'identity']);
  };
}
