import type { Logger } from 'pino';
import { saveServiceUrl } from '../store/address/index.js';
import type { Connection } from '../store/connect.js';
import type { Database } from '../store/database.js';
import type { CaptureSettings } from './app.js';
import type { Dashboard, DashboardSettings } from './dashboard.js';
import type { JobSettings } from './jobs.js';
import { listen } from './listen.js';

export interface ServiceSettings extends CaptureSettings, DashboardSettings, JobSettings {
  host: string;
  port: number;
}

export interface Service {
  /** Where it listens, which behind a proxy is not where visitors reach it. */
  url: string;
  database: Database;
  logger: Logger;
  dashboard: Dashboard;
  /** Stores every accepted event, hands a run in progress back to the queue, and lets go of MongoDB. */
  stop(): Promise<void>;
}

export async function startService(
  settings: ServiceSettings,
  logger: Logger,
  connect: () => Promise<Connection>,
): Promise<Service> {
  // The port comes first, so that a busy one is refused before mongod is fetched or started.
  const listener = await listen(settings.host || '127.0.0.1', settings.port);
  const endings = [() => listener.close()];
  const stop = async () => {
    for (const end of endings.splice(0)) await end();
  };
  try {
    // The service's code loads while mongod starts.
    const [connection, { createApp }, { createDashboard }, { startJobs }, { metricsRoutes }, { Router }] =
      await Promise.all([
        connect(),
        import('./app.js'),
        import('./dashboard.js'),
        import('./jobs.js'),
        import('./metrics.js'),
        import('express'),
      ]);
    endings.push(() => connection.close());
    const { database } = connection;
    const { createAnalyst } = await import('../web/analyst/index.js');
    const { packInBackground } = await import('../web/analyst/background.js');
    const analyst = createAnalyst(database, logger);
    // It ends after the last request, and before MongoDB is let go.
    endings.splice(-1, 0, packInBackground(analyst, logger));

    if (settings.jobs !== false) {
      const jobs = startJobs(database, logger, settings, analyst);
      endings.unshift(() => jobs.stop());
    }
    const routes = Router();
    const app = await connection.attend(() => createApp({ database, logger, settings, routers: [routes] }));
    endings.unshift(() => app.drain());
    await connection.attend(() => saveServiceUrl(database, settings.publicUrl || listener.url));
    // Last, because a start that failed after making the login secret would never show it.
    const routers = [metricsRoutes(database, () => app.stats())];
    const dashboard = await connection.attend(() =>
      createDashboard({ database, logger, settings, routers, analyst }),
    );
    routes.use(dashboard.routes);
    listener.answerWith(app.listener);
    return { url: listener.url, database, logger, dashboard, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}
