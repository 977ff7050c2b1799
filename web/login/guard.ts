import { parse } from 'cookie';
import type { Request, RequestHandler, Response } from 'express';
import { createHmac, timingSafeEqual } from 'node:crypto';
import type { Database } from '../../store/database.js';
import {
  digest,
  endLoginSession,
  isCurrent,
  LIFETIMES,
  startLoginSession,
} from '../../store/logins/index.js';
import { field, Refusal } from '../http.js';

const COOKIE = 'trailcast_login';
/** Outlasts the login and opens nothing. It keeps this browser's tries at the secret apart from strangers'. */
const KNOWN_COOKIE = 'trailcast_known';

const loginKey = (request: Request): string | undefined => parse(request.headers.cookie ?? '')[COOKIE];

/** Behind a TLS proxy the socket is plain. Whoever forges these headers only misleads themselves. */
export function isHttps(request: Request): boolean {
  const scheme = request.get('origin') ?? request.get('x-forwarded-proto') ?? request.protocol;
  return scheme.startsWith('https');
}

/** The key of a browser that has logged in before. */
export async function knownBrowser(database: Database, request: Request): Promise<string | undefined> {
  const key = parse(request.headers.cookie ?? '')[KNOWN_COOKIE];
  return key && (await isCurrent(database, key, 'known')) ? key : undefined;
}

export async function logIn(database: Database, request: Request, response: Response): Promise<void> {
  const guarded = { httpOnly: true, sameSite: 'lax', secure: isHttps(request) } as const;
  response.cookie(COOKIE, await startLoginSession(database, 'browser'), {
    ...guarded,
    maxAge: LIFETIMES.browser,
  });
  const earlier = await knownBrowser(database, request);
  if (earlier) await endLoginSession(database, earlier, 'known');
  response.cookie(KNOWN_COOKIE, await startLoginSession(database, 'known'), {
    ...guarded,
    path: '/login',
    maxAge: LIFETIMES.known,
  });
}

export async function logOut(database: Database, request: Request, response: Response): Promise<void> {
  await endLoginSession(database, loginKey(request) ?? '', 'browser');
  response.clearCookie(COOKIE);
}

export async function hasLogin(database: Database, request: Request): Promise<boolean> {
  const key = loginKey(request);
  return key !== undefined && isCurrent(database, key, 'browser');
}

/** Derived from the login's key, which other sites cannot read, so any collector can check it. */
export function formToken(request: Request): string {
  return createHmac('sha256', loginKey(request) ?? '')
    .update('form')
    .digest('base64url');
}

export function redirectStrangers(database: Database): RequestHandler {
  return async (request, response, next) => {
    if (await hasLogin(database, request)) return next();
    const returnable = request.method === 'GET' && request.originalUrl !== '/';
    response.redirect(303, returnable ? `/login?next=${encodeURIComponent(request.originalUrl)}` : '/login');
  };
}

/** SameSite is not enough: the tracked site is often a sibling of the dashboard's host. */
export const requireFormToken: RequestHandler = (request, _response, next) => {
  if (request.method === 'GET' || request.method === 'HEAD') return next();
  const [sent, expected] = [field(request.body, 'token'), formToken(request)].map((token) =>
    Buffer.from(digest(token)),
  );
  if (timingSafeEqual(sent, expected)) return next();
  throw new Refusal(
    403,
    'This form is out of date or came from another site; reload its page and try again.',
  );
};
