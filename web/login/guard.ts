import { parse } from 'cookie';
import type { Request, RequestHandler, Response } from 'express';
import { createHmac, timingSafeEqual } from 'node:crypto';
import type { Database } from '../../store/database.js';
import {
  digest,
  endLoginSession,
  isLoggedIn,
  LOGIN_LIFETIME,
  startLoginSession,
} from '../../store/logins/index.js';
import { field, Refusal } from '../http.js';

const COOKIE = 'trailcast_login';

const loginKey = (request: Request): string | undefined => parse(request.headers.cookie ?? '')[COOKIE];

/** Behind a TLS proxy the socket is plain. Whoever forges these headers only misleads themselves. */
export function isHttps(request: Request): boolean {
  const scheme = request.get('origin') ?? request.get('x-forwarded-proto') ?? request.protocol;
  return scheme.startsWith('https');
}

export async function logIn(database: Database, request: Request, response: Response): Promise<void> {
  response.cookie(COOKIE, await startLoginSession(database, 'browser'), {
    httpOnly: true,
    sameSite: 'lax',
    secure: isHttps(request),
    maxAge: LOGIN_LIFETIME,
  });
}

export async function logOut(database: Database, request: Request, response: Response): Promise<void> {
  await endLoginSession(database, loginKey(request) ?? '', 'browser');
  response.clearCookie(COOKIE);
}

export async function hasLogin(database: Database, request: Request): Promise<boolean> {
  const key = loginKey(request);
  return key !== undefined && isLoggedIn(database, key);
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
