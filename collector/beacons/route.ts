import type { RequestListener, ServerResponse } from 'node:http';
import { COLLECTOR_HEADER } from '../../contract/beacon.js';
import { LIMITS } from '../../contract/limits.js';
import type { Answer, Receiver } from './receiver.js';

// Any page may read the answer: it holds nothing private, and the receiver checks the origin.
const CORS = ['Access-Control-Allow-Origin', '*'];
const MARK = [COLLECTOR_HEADER, '1', 'Access-Control-Expose-Headers', COLLECTOR_HEADER];
const TEXT = [
  ...CORS,
  ...MARK,
  'Content-Type',
  'text/plain; charset=utf-8',
  'X-Content-Type-Options',
  'nosniff',
];
const PREFLIGHT = [
  ...CORS,
  'Access-Control-Allow-Headers',
  'Content-Type',
  'Access-Control-Max-Age',
  '86400',
];
const EXTRA_HEADERS: Record<number, string[]> = {
  405: ['Allow', 'POST, OPTIONS'],
  413: ['Connection', 'close'],
  429: ['Retry-After', '60'],
  503: ['Retry-After', '5'],
};

function answer(response: ServerResponse, { status, text }: Answer): void {
  response.writeHead(status, text ? [...TEXT, ...(EXTRA_HEADERS[status] ?? [])] : CORS).end(text);
}

export function beaconRoute(receiver: Receiver): RequestListener {
  const tooLarge = () => receiver.refuse('too-large', `A beacon holds at most ${LIMITS.bodyBytes} bytes.`);
  return (request, response) => {
    if (request.method === 'OPTIONS') return void response.writeHead(204, PREFLIGHT).end();
    if (request.method !== 'POST') return answer(response, { status: 405, text: 'Send beacons with POST.' });
    if (Number(request.headers['content-length']) > LIMITS.bodyBytes) return answer(response, tooLarge());
    const chunks: Buffer[] = [];
    let bytes = 0;
    request.on('data', (chunk: Buffer) => {
      bytes += chunk.length;
      if (bytes <= LIMITS.bodyBytes) chunks.push(chunk);
      else if (!response.headersSent) answer(response, tooLarge());
    });
    request.on('end', () => {
      if (bytes > LIMITS.bodyBytes) return;
      const body = chunks.length === 1 ? chunks[0] : Buffer.concat(chunks);
      void receiver.receive(request, body.toString()).then((result) => answer(response, result));
    });
  };
}
