import { type Request, type Response, Router } from 'express';
import type { Database } from '../../store/database.js';
import { findToken } from '../../store/tokens/index.js';
import { isForPrograms, isReading, Refusal } from '../http.js';
import { ACCESS, type Caller, mayUse, type RouteName } from './access.js';
import { hasLogin, linkKey } from './guard.js';

/** A page needs the login, which the caller may yet give. */
export class LoginNeeded extends Refusal {
  constructor() {
    super(401, 'Log in first.');
  }
}

async function identify(database: Database, request: Request, site?: string): Promise<Caller> {
  const bearer = /^Bearer +(\S+)$/i.exec(request.get('authorization') ?? '')?.[1];
  if (bearer) {
    const token = await findToken(database, bearer);
    return token ? { role: 'token', site: token.site } : { role: 'stranger' };
  }
  if (await hasLogin(database, request)) return { role: 'owner' };
  const key = site && linkKey(request, site);
  const link = key && (await findToken(database, key, 'link'));
  return link && link.site === site ? { role: 'guest', site } : { role: 'stranger' };
}

function refusal(request: Request, response: Response, { role }: Caller): Refusal {
  if (!isForPrograms(request)) return new LoginNeeded();
  if (role === 'guest') return new Refusal(403, 'A shared link does not open this.');
  if (role === 'token')
    return new Refusal(403, `This token is for ${request.params.site ? 'another site' : 'one site alone'}.`);
  response.set('WWW-Authenticate', 'Bearer');
  return new Refusal(
    401,
    'Send a token as "Authorization: Bearer TOKEN"; the dashboard\'s API page makes one.',
  );
}

/** Lets a request go on to the routes after it only where `ACCESS` says so. */
export function accessGate(database: Database): Router {
  const gate = Router();
  for (const route of Object.keys(ACCESS) as RouteName[]) {
    const [method, path] = route.split(' ');
    gate[method.toLowerCase() as 'get' | 'post' | 'all'](path, async (request, response, next) => {
      const { site } = request.params as { site?: string };
      const caller = (response.locals.caller = await identify(database, request, site));
      next(mayUse(caller, route, site) ? 'router' : refusal(request, response, caller));
    });
  }
  return gate.use(async (request, response) => {
    if (!isForPrograms(request)) throw new Refusal(404, 'There is no such page.');
    const caller = await identify(database, request);
    if (caller.role === 'stranger') throw refusal(request, response, caller);
    if (isReading(request)) throw new Refusal(404, 'The API has no such route.');
    response.set('Allow', 'GET, HEAD');
    throw new Refusal(405, 'The API only reads.');
  });
}
