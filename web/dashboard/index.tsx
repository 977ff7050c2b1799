import express, { type ErrorRequestHandler, Router } from 'express';
import helmet from 'helmet';
import { explain, Refusal } from '../http.js';
import { logOut, redirectStrangers, requireFormToken } from '../login/guard.js';
import { loginRoutes } from '../login/routes.js';
import type { Context } from './context.js';
import { sendPage } from './layout.js';
import { addSiteRoutes } from './pages/add-site.js';
import { dataRoutes } from './pages/data.js';
import { exploreRoutes } from './pages/explore.js';
import { reportRoutes } from './pages/report.js';
import { runRoutes } from './pages/runs.js';
import { settingsRoutes } from './pages/settings.js';
import { siteListRoutes } from './pages/sites.js';
import { tokenRoutes } from './pages/tokens.js';
import { whatIfRoutes } from './pages/what-if.js';
import { EmptyPage } from './parts.js';

/** The dashboard's own paths. Any other passes by untouched, to be answered by the rest of the app. */
const OWN_PATH = /^\/($|(login|logout|add-site|demo|sites|tokens)(\/|$))/i;

export function dashboardRoutes(context: Context): Router {
  const { database, logger } = context;
  const router = Router();
  router.use((request, response, next) => {
    if (!OWN_PATH.test(request.path)) return next('router');
    response.set('Cache-Control', 'no-store');
    next();
  });
  // Each page sets its own content policy, and whether the host insists on TLS is for its proxy to say.
  router.use(
    helmet({
      contentSecurityPolicy: false,
      strictTransportSecurity: false,
      crossOriginOpenerPolicy: false,
      referrerPolicy: { policy: 'same-origin' },
    }),
    express.urlencoded({ extended: false, limit: '200kb' }),
    loginRoutes(database),
    redirectStrangers(database),
    requireFormToken,
  );
  router.post('/logout', async (request, response) => {
    await logOut(database, request, response);
    response.redirect(303, '/login');
  });
  for (const routes of [
    siteListRoutes,
    addSiteRoutes,
    reportRoutes,
    exploreRoutes,
    whatIfRoutes,
    runRoutes,
    dataRoutes,
    settingsRoutes,
    tokenRoutes,
  ])
    router.use(routes(context));
  router.use(() => {
    throw new Refusal(404, 'There is no such page.');
  });
  router.use(((error, _request, response, _next) => {
    const { status, message } = explain(error, logger);
    const title = status === 404 ? 'Not found' : 'That did not work';
    sendPage(
      response.status(status),
      { title, anonymous: true },
      <EmptyPage title={title}>
        <p>{message}</p>
        <a href="/">Back to your sites</a>
      </EmptyPage>,
    );
  }) satisfies ErrorRequestHandler);
  return router;
}
