// Who may do what. `gate.ts` holds every request against this table, and refuses a route that is not in it.
import type { Request } from 'express';

/** Who is asking. A guest has opened a site's link. */
export interface Caller {
  role: 'owner' | 'token' | 'guest' | 'stranger';
  /** The one site that a token or a link reads. */
  site?: string;
}

export const mayRead = ({ role, site: own }: Caller, site?: string): boolean =>
  role !== 'stranger' && (own === undefined || own === site);

const isOwnerOrToken = ({ role }: Caller): boolean => role === 'owner' || role === 'token';

/** Each is asked with the site that the address names. Where it names none, a token must be for all sites. */
const AUDIENCES = {
  anyone: () => true,
  readers: mayRead,
  tokens: (caller, site) => isOwnerOrToken(caller) && mayRead(caller, site),
  'any token': isOwnerOrToken,
  owner: ({ role }) => role === 'owner',
} satisfies Record<string, (caller: Caller, site?: string) => boolean>;

/** By method and path, spelled as the route itself spells them. */
export const ACCESS = {
  // These are answered ahead of the gate, since they must outlast an outage.
  'ALL /beacon': 'anyone',
  'GET /tracker.js': 'anyone',
  'GET /prefetch.js': 'anyone',
  'GET /healthz': 'anyone',
  'GET /api/next': 'anyone',
  'POST /api/next': 'anyone',

  'GET /login': 'anyone',
  'POST /login': 'anyone',
  'GET /login/:key': 'anyone',
  'POST /logout': 'anyone',
  'GET /share/:key': 'anyone',

  'GET /sites/:site': 'readers',
  'GET /sites/:site/traffic': 'readers',
  'GET /sites/:site/explore': 'readers',
  'GET /sites/:site/what-if': 'readers',
  'GET /sites/:site/runs': 'readers',
  'GET /sites/:site/runs/:run': 'readers',
  'GET /sites/:site/runs/:run/report.html': 'readers',
  'GET /sites/:site/data': 'readers',
  'GET /api/v1/sites/:site/traffic{.csv}': 'readers',
  'GET /api/v1/sites/:site/explore{.csv}': 'readers',
  'GET /api/v1/sites/:site/funnel{.csv}': 'readers',
  'GET /api/v1/sites/:site/runs': 'readers',
  'GET /api/v1/sites/:site/runs/:run': 'readers',
  'GET /api/v1/sites/:site/runs/:run/report': 'readers',
  'GET /api/v1/sites/:site/runs/:run/tables/:table': 'readers',
  'GET /api/v1/sites/:site/runs/:run/explore{.csv}': 'readers',
  'GET /api/v1/sites/:site/runs/:run/predict': 'readers',
  'GET /api/v1/sites/:site/runs/:run/what-if': 'readers',

  'GET /api/v1/sites': 'any token',
  'GET /api/v1/sites/:site': 'tokens',
  'GET /api/v1/sites/:site/intake': 'tokens',
  'GET /api/v1/sites/:site/sessions/:session/outcomes': 'tokens',
  'GET /metrics': 'tokens',

  'GET /': 'owner',
  'GET /add-site': 'owner',
  'POST /add-site': 'owner',
  'POST /demo': 'owner',
  'GET /tokens': 'owner',
  'POST /tokens': 'owner',
  'POST /tokens/:id/revoke': 'owner',
  'POST /sites/:site/runs': 'owner',
  'GET /sites/:site/views.csv': 'owner',
  'GET /sites/:site/share': 'owner',
  'POST /sites/:site/share': 'owner',
  'POST /sites/:site/share/:id/revoke': 'owner',
  'GET /sites/:site/settings': 'owner',
  'POST /sites/:site/settings': 'owner',
  'POST /sites/:site/test-delivery': 'owner',
  'POST /sites/:site/remove': 'owner',
} satisfies Record<string, keyof typeof AUDIENCES>;

export type RouteName = keyof typeof ACCESS;

export const mayUse = (caller: Caller, route: RouteName, site?: string): boolean =>
  AUDIENCES[ACCESS[route]](caller, site);

/** As the gate found. */
export const callerOf = (request: Request): Caller =>
  (request.res?.locals.caller as Caller | undefined) ?? { role: 'stranger' };
