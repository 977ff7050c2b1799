import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { brotliCompressSync, gzipSync } from 'node:zlib';
import type { RequestHandler } from 'express';

/** Serves a browser bundle, compressed once. */
export function serveScript(name: string): RequestHandler {
  const identity = readFileSync(createRequire(import.meta.url).resolve(`#dist/${name}`));
  const encoded = { br: brotliCompressSync(identity), gzip: gzipSync(identity, { level: 9 }) };
  const headers = {
    'Content-Type': 'text/javascript; charset=utf-8',
    'Cache-Control': 'public, max-age=86400, stale-while-revalidate=604800',
    ETag: `W/"${createHash('sha256').update(identity).digest('base64url').slice(0, 16)}"`,
    Vary: 'Accept-Encoding',
    'X-Content-Type-Options': 'nosniff',
    // For pages that check the script's integrity or isolate themselves from other origins.
    'Access-Control-Allow-Origin': '*',
    'Cross-Origin-Resource-Policy': 'cross-origin',
  };
  return (request, response) => {
    const encoding = (['br', 'gzip'] as const).find((candidate) => request.acceptsEncodings(candidate));
    if (encoding) response.set('Content-Encoding', encoding);
    response.set(headers).send(encoding ? encoded[encoding] : identity);
  };
}
