import type { LookupAddress } from 'node:dns';
import http, { type IncomingHttpHeaders, type IncomingMessage } from 'node:http';
import https from 'node:https';
import type { LookupFunction } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { brotliDecompressSync, unzipSync } from 'node:zlib';
import { messageOf } from '../../support/errors.js';
import { SECOND } from '../../support/time.js';
import { type CrawlLimits, MAX_FAILURES_IN_A_ROW, MAX_HEADER_BYTES, MAX_RETRY_WAIT } from './limits.js';

/** The name to use in robots.txt. */
export const ROBOT_NAME = 'TrailcastBot';

const HEADERS = {
  'user-agent': `${ROBOT_NAME}/1 (site owner's crawler)`,
  accept: 'text/html,application/xhtml+xml,*/*;q=0.5',
  'accept-encoding': 'gzip, br',
};
const ATTEMPTS = 3;

export interface HttpAnswer {
  /** Zero where there was no answer. */
  status: number;
  headers: IncomingHttpHeaders;
  /** Each `X-Robots-Tag` apart, since a robot's name holds only within one. */
  robotsTags?: string[];
  /** Absent unless the status is 200 and the body is of the wanted type and size. */
  body?: Buffer;
  /** The body that came with a 404 or 410. */
  errorPage?: Buffer;
  tooLarge?: boolean;
  error?: string;
}

export interface Wanted {
  maxBytes: number;
  type?: RegExp;
  headers?: Record<string, string>;
  /** Where the host was found to be. It is not looked up again, as the answer could change. */
  addresses?: LookupAddress[];
}

export const isGone = ({ status }: HttpAnswer): boolean => status === 404 || status === 410;

/** Whether the answer says nothing of the page, only that the server is in trouble. */
export const isFailure = ({ status }: HttpAnswer): boolean =>
  status === 0 || status === 408 || status === 429 || status >= 500;

export function describe({ status, error, tooLarge }: HttpAnswer, url: URL): string {
  const address = url.origin + url.pathname + url.search;
  if (status === 0) return `${address} could not be reached${error ? ` (${error})` : ''}`;
  if (status !== 200) return `${address} answered with status ${status}`;
  return `${address} is ${tooLarge ? 'too large' : 'not an HTML page'}`;
}

export function redirectOf({ status, headers }: HttpAnswer, url: URL): URL | undefined {
  if (status < 300 || status >= 400 || headers.location === undefined) return undefined;
  // Node reads header bytes as Latin-1, and browsers read this one as UTF-8.
  return URL.parse(Buffer.from(headers.location, 'latin1').toString(), url.href) ?? undefined;
}

function decompress(body: Buffer, encoding: string | undefined, maxOutputLength: number): Buffer {
  if (encoding === 'br') return brotliDecompressSync(body, { maxOutputLength });
  return encoding === 'gzip' || encoding === 'deflate' ? unzipSync(body, { maxOutputLength }) : body;
}

async function read(response: IncomingMessage, { maxBytes, type }: Wanted): Promise<HttpAnswer> {
  const { statusCode: status = 0, headers } = response;
  const unwanted = status === 200 && type?.test(headers['content-type'] ?? '') === false;
  if (unwanted || (status === 200 && Number(headers['content-length']) > maxBytes)) {
    response.destroy();
    return { status, headers, tooLarge: !unwanted };
  }
  const chunks: Buffer[] = [];
  let bytes = 0;
  // An error page is read too, so that its connection can be used again.
  for await (const chunk of response as AsyncIterable<Buffer>) {
    bytes += chunk.length;
    if (bytes > maxBytes) return { status, headers, tooLarge: true };
    chunks.push(chunk);
  }
  const answer = { status, headers };
  if (status !== 200 && !isGone(answer)) return answer;
  try {
    const body = decompress(Buffer.concat(chunks), headers['content-encoding'], maxBytes);
    if (isGone(answer)) return { ...answer, errorPage: body };
    return { ...answer, body, robotsTags: response.headersDistinct['x-robots-tag'] };
  } catch (error) {
    if (isGone(answer)) return answer;
    if (error instanceof RangeError) return { ...answer, tooLarge: true };
    throw error;
  }
}

function retryWait({ status, headers }: HttpAnswer, attempt: number): number | undefined {
  // A kept-alive connection may be closed just as it is used again, so that is retried at once.
  if (status === 0) return attempt === 1 ? 0 : undefined;
  if (status !== 429 && status !== 503) return undefined;
  const after = headers['retry-after'] ?? '';
  return /^\d+$/.test(after) ? Number(after) * SECOND : Date.parse(after) - Date.now() || attempt * SECOND;
}

const answerWith =
  (addresses: LookupAddress[]): LookupFunction =>
  (_host, _options, found) =>
    process.nextTick(found, null, addresses);

/** Plain GETs with no cookies or credentials, at the pace that the site asks for. It follows no redirect. */
export class Fetcher {
  /** Why no more requests should be made, once that is so. */
  stopped?: string;
  private readonly agents = {
    http: new http.Agent({ keepAlive: true }),
    https: new https.Agent({ keepAlive: true }),
  };
  private readonly deadline: number;
  private delayMs = 0;
  private notBefore = 0;
  private failuresInARow = 0;

  constructor(
    private readonly limits: CrawlLimits,
    private readonly signal?: AbortSignal,
  ) {
    this.deadline = Date.now() + limits.crawlMs;
  }

  async get(url: URL, wanted: Wanted): Promise<HttpAnswer> {
    let answer: HttpAnswer = { status: 0, headers: {} };
    for (let attempt = 1; attempt <= ATTEMPTS && (await this.takeTurn()); attempt++) {
      answer = await this.request(url, wanted, attempt > 1).catch((error: NodeJS.ErrnoException) => ({
        status: 0,
        headers: {},
        error: messageOf(error) || error.code,
      }));
      const wait = retryWait(answer, attempt);
      if (wait === undefined || attempt === ATTEMPTS) break;
      if (wait > MAX_RETRY_WAIT) this.stopped ??= 'the site asked it to come back later';
      this.notBefore = Math.max(this.notBefore, Date.now() + wait);
    }
    this.failuresInARow = isFailure(answer) ? this.failuresInARow + 1 : 0;
    if (this.failuresInARow >= MAX_FAILURES_IN_A_ROW) this.stopped ??= 'the site kept failing';
    return answer;
  }

  /** Leaves at least this long between two requests. */
  slowTo(delayMs: number): void {
    this.delayMs = Math.max(this.delayMs, delayMs);
  }

  close(): void {
    for (const agent of Object.values(this.agents)) agent.destroy();
  }

  private async takeTurn(): Promise<boolean> {
    for (;;) {
      this.signal?.throwIfAborted();
      const now = Date.now();
      if (Math.max(now, this.notBefore) > this.deadline) this.stopped ??= 'its time was up';
      if (this.stopped) return false;
      if (now >= this.notBefore) {
        this.notBefore = now + this.delayMs;
        return true;
      }
      await sleep(this.notBefore - now, undefined, { signal: this.signal });
    }
  }

  private request(url: URL, wanted: Wanted, isRetry: boolean): Promise<HttpAnswer> {
    const [protocol, agent] =
      url.protocol === 'https:' ? [https, this.agents.https] : [http, this.agents.http];
    const { addresses } = wanted;
    const options = {
      // Where one kept connection has gone stale, so have the others, and a retry takes a new one.
      agent: !isRetry && !addresses && agent,
      auth: null,
      headers: { ...HEADERS, ...wanted.headers },
      maxHeaderSize: MAX_HEADER_BYTES,
      signal: this.signal,
      ...(addresses && { autoSelectFamily: true, lookup: answerWith(addresses) }),
    };
    let timer: NodeJS.Timeout;
    return new Promise<HttpAnswer>((resolve, reject) => {
      const request = protocol.get(
        url,
        options,
        (response) => void read(response, wanted).then(resolve, reject),
      );
      request.on('error', reject);
      timer = setTimeout(() => request.destroy(new Error('no answer in time')), this.limits.requestMs);
    }).finally(() => clearTimeout(timer));
  }
}
