import express, { Router } from 'express';
import helmet from 'helmet';
import { apiRoutes } from './api/index.js';
import { nextPageRoutes } from './api/next.js';
import type { Context } from './dashboard/context.js';
import { dashboardRoutes } from './dashboard/index.js';
import { answerFailures } from './failures.js';
import { accessGate } from './login/gate.js';
import { loginRoutes } from './login/routes.js';
import { answerInOutage } from './outage.js';

/** Any other path passes by untouched, to be answered by the rest of the app. */
const OWN_PATH = /^\/($|(api\/v1|metrics|login|logout|share|add-site|demo|sites|tokens)(\/|$))/i;

/** The login, the API, the dashboard and any other routes that the gate is to guard. */
export function webRoutes(context: Context, others: Router[]): Router {
  const { database, logger } = context;
  const guarded = Router().use((request, response, next) => {
    if (!OWN_PATH.test(request.path)) return next('router');
    response.set({ 'Cache-Control': 'no-store', 'X-Robots-Tag': 'noindex, nofollow' });
    next();
  });
  guarded.use(
    answerInOutage(database),
    // Each page sets its own content policy, and whether the host insists on TLS is for its proxy to say.
    helmet({
      contentSecurityPolicy: false,
      strictTransportSecurity: false,
      crossOriginOpenerPolicy: false,
      referrerPolicy: { policy: 'same-origin' },
    }),
    express.urlencoded({ extended: false, limit: '500kb' }),
    accessGate(database),
    loginRoutes(context),
    apiRoutes(context),
    ...others,
    dashboardRoutes(context),
  );
  // The next pages come first, since they go on from memory while MongoDB is away.
  return Router().use(nextPageRoutes(database, logger), guarded.use(answerFailures(context)));
}
