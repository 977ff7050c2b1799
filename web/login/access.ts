import type { Request, RequestHandler } from 'express';
import type { Database } from '../../store/database.js';
import { findToken, type Token } from '../../store/tokens/index.js';
import { hasLogin } from './guard.js';

/** What a request may read: one site, or all of them. Undefined for a stranger. */
export async function grantOf(
  database: Database,
  request: Request,
): Promise<Pick<Token, 'site'> | undefined> {
  const key = /^Bearer +(\S+)$/i.exec(request.get('authorization') ?? '')?.[1];
  if (key) return findToken(database, key);
  return (await hasLogin(database, request)) ? {} : undefined;
}

/** Lets through a logged-in browser, or a token that reads every site. */
export function requireLogin(database: Database): RequestHandler {
  return async (request, response, next) => {
    const grant = await grantOf(database, request);
    if (grant && grant.site === undefined) return next();
    response
      .status(grant ? 403 : 401)
      .set('WWW-Authenticate', 'Bearer')
      .json({ error: 'Log in, or send a token for all sites as "Authorization: Bearer TOKEN".' });
  };
}
