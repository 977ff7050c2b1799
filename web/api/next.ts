import express, { type ErrorRequestHandler, type Request, type Response, Router } from 'express';
import { LRUCache } from 'lru-cache';
import type { Logger } from 'pino';
import { LIMITS } from '../../contract/limits.js';
import { isRedacted, toPublicPage, toUrl } from '../../contract/page/index.js';
import { matchesPattern } from '../../contract/page/patterns.js';
import { isUnsafePage } from '../../contract/page/unsafe.js';
import type { Analysis } from '../../contract/run.js';
import type { Site } from '../../contract/site/index.js';
import type { Database } from '../../store/database.js';
import { latestRun, readNextPages } from '../../store/runs/index.js';
import { SILENCE_LIMIT, whileAnswering } from '../../store/silence.js';
import { findSite } from '../../store/sites/index.js';
import { SECOND } from '../../support/time.js';
import { explain, field, Refusal } from '../http.js';

const PATH = '/api/next';
const FRESH_FOR = 10 * SECOND;
const SITES_HELD = 2000;

interface NextPageTable {
  /** Differs once the run or the site's settings do. */
  version: string;
  site: Site;
  nextPages: Analysis['nextPages'];
  /** Finished bodies, by page. */
  answers: Map<string, string>;
}

async function loadTable(
  database: Database,
  name: string,
  held?: NextPageTable,
): Promise<NextPageTable | undefined> {
  const site = await findSite(database, name);
  if (!site) return undefined;
  const run = await latestRun(database, name);
  const version = JSON.stringify([run?.id, site]);
  if (held?.version === version) return held;
  const nextPages = (run && (await readNextPages(database, run.id))) ?? {};
  return { version, site, nextPages, answers: new Map() };
}

/** A page that is private, rare or unknown gets the same empty list, so the answer betrays none of them. */
function answer({ site, nextPages, answers }: NextPageTable, url: string): string {
  const page = toPublicPage(url, site);
  if (page === undefined || !Object.hasOwn(nextPages, page)) return '[]';
  let body = answers.get(page);
  if (body === undefined) {
    const isPublic = (name: string) =>
      !isUnsafePage(name) && !isRedacted(name) && !matchesPattern(name, site.excludePaths);
    const pages = (isPublic(page) ? nextPages[page] : [])
      .map(({ url, probability }) => ({ url, probability, href: toUrl(url, site) }))
      .filter(({ url, href }) => href && isPublic(url));
    answers.set(page, (body = JSON.stringify(pages)));
  }
  return body;
}

const HEADERS = {
  'Content-Type': 'application/json; charset=utf-8',
  'Access-Control-Allow-Origin': '*',
  'X-Content-Type-Options': 'nosniff',
};

/** The one route that needs no login. It answers from a table that each run leaves behind. */
export function nextPageRoutes(database: Database, logger: Logger): Router {
  const tables = new LRUCache<string, NextPageTable>({
    max: SITES_HELD,
    ttl: FRESH_FOR,
    noDeleteOnFetchRejection: true,
    noDeleteOnStaleGet: true,
    ignoreFetchAbort: true,
    fetchMethod: (name, held) =>
      whileAnswering(database, () => loadTable(database, name, held), SILENCE_LIMIT.request),
  });

  /** While MongoDB is away, an old table serves. With none, the failure must not pass for an unknown site. */
  const load = (name: string) =>
    tables.fetch(name, { allowStaleOnFetchRejection: tables.peek(name, { allowStale: true }) !== undefined });

  async function respond({ query, body }: Request, response: Response): Promise<void> {
    const name = field(query, 'site');
    const url = typeof body === 'string' ? body : field(query, 'page');
    if (!name || !url) throw new Refusal(400, 'Name a site and a page: /api/next?site=NAME&page=/pricing');
    const table = tables.get(name) ?? (await load(name));
    if (!table) throw new Refusal(404, 'There is no such site.');
    const json = answer(table, url);
    const length = Buffer.byteLength(json);
    response
      .writeHead(200, { ...HEADERS, 'Cache-Control': 'public, max-age=300', 'Content-Length': length })
      .end(json);
  }

  return Router()
    .get(PATH, respond)
    .post(PATH, express.text({ type: () => true, limit: LIMITS.urlLength, inflate: false }), respond)
    .use(PATH, ((error, _request, response, _next) => {
      const { status, message } = explain(error, logger);
      response.status(status).set(HEADERS).json({ error: message });
    }) satisfies ErrorRequestHandler);
}
