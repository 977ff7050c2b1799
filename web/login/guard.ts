import { parse } from 'cookie';
import type { Request, Response } from 'express';
import { createHmac } from 'node:crypto';
import type { Database } from '../../store/database.js';
import { endLoginSession, isCurrent, LIFETIMES, startLoginSession } from '../../store/logins/index.js';
import { DAY } from '../../support/time.js';

const COOKIE = 'trailcast_login';
/** Outlasts the login and opens nothing. It keeps this browser's tries at the secret apart from strangers'. */
const KNOWN_COOKIE = 'trailcast_known';
/** The site's name follows. */
const LINK_COOKIE = 'trailcast_link_';
const LINK_KEPT_FOR = 365 * DAY;

const cookiesOf = (request: Request) => parse(request.headers.cookie ?? '');
const loginKey = (request: Request): string | undefined => cookiesOf(request)[COOKIE];

/** Behind a TLS proxy the socket is plain. Whoever forges these headers only misleads themselves. */
export function isHttps(request: Request): boolean {
  const scheme = request.get('origin') ?? request.get('x-forwarded-proto') ?? request.protocol;
  return scheme.startsWith('https');
}

const guarded = (request: Request) =>
  ({ httpOnly: true, sameSite: 'lax', secure: isHttps(request) }) as const;

/** The key of a browser that has logged in before. */
export async function knownBrowser(database: Database, request: Request): Promise<string | undefined> {
  const key = cookiesOf(request)[KNOWN_COOKIE];
  return key && (await isCurrent(database, key, 'known')) ? key : undefined;
}

export async function logIn(database: Database, request: Request, response: Response): Promise<void> {
  response.cookie(COOKIE, await startLoginSession(database, 'browser'), {
    ...guarded(request),
    maxAge: LIFETIMES.browser,
  });
  const earlier = await knownBrowser(database, request);
  if (earlier) await endLoginSession(database, earlier, 'known');
  response.cookie(KNOWN_COOKIE, await startLoginSession(database, 'known'), {
    ...guarded(request),
    path: '/login',
    maxAge: LIFETIMES.known,
  });
}

/** The browser forgets its links too, or the next person at it could still read. */
export async function logOut(database: Database, request: Request, response: Response): Promise<void> {
  await endLoginSession(database, loginKey(request) ?? '', 'browser');
  for (const name of Object.keys(cookiesOf(request)))
    if (name === COOKIE || name.startsWith(LINK_COOKIE)) response.clearCookie(name);
}

export async function hasLogin(database: Database, request: Request): Promise<boolean> {
  const key = loginKey(request);
  return key !== undefined && isCurrent(database, key, 'browser');
}

/** Each site's link has a cookie of its own, so that it displaces neither another site's nor the login. */
export function keepLink(request: Request, response: Response, site: string, key: string): void {
  response.cookie(LINK_COOKIE + site, key, { ...guarded(request), maxAge: LINK_KEPT_FOR });
}

export const linkKey = (request: Request, site: string): string | undefined =>
  cookiesOf(request)[LINK_COOKIE + site];

/** Derived from the login's key, which other sites cannot read, so any collector can check it. */
export function loginSignature(request: Request, text: string): string {
  return createHmac('sha256', loginKey(request) ?? '')
    .update(text)
    .digest('base64url');
}

export const formToken = (request: Request): string => loginSignature(request, 'form');
