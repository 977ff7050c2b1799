import { Router } from 'express';
import { Refusal } from '../http.js';
import { guardForms } from '../login/submissions.js';
import type { Context } from './context.js';
import { addSiteRoutes } from './pages/add-site.js';
import { dataRoutes } from './pages/data.js';
import { exploreRoutes } from './pages/explore.js';
import { reportRoutes } from './pages/report.js';
import { runRoutes } from './pages/runs.js';
import { settingsRoutes } from './pages/settings.js';
import { shareRoutes } from './pages/share.js';
import { siteListRoutes } from './pages/sites.js';
import { tokenRoutes } from './pages/tokens.js';
import { trafficPageRoutes } from './pages/traffic/index.js';
import { whatIfRoutes } from './pages/what-if.js';

export function dashboardRoutes(context: Context): Router {
  const router = Router().use(guardForms(context.database, context.logger));
  for (const routes of [
    siteListRoutes,
    addSiteRoutes,
    reportRoutes,
    trafficPageRoutes,
    exploreRoutes,
    whatIfRoutes,
    runRoutes,
    dataRoutes,
    shareRoutes,
    settingsRoutes,
    tokenRoutes,
  ])
    router.use(routes(context));
  return router.use(() => {
    throw new Refusal(404, 'There is no such page.');
  });
}
