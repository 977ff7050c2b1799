import { type Command, Option } from 'commander';
import type { Logger } from 'pino';
import type { Database } from '../store/database.js';
import { DEFAULT_PORT } from './address.js';
import { addCaptureOptions, type CaptureOptions, createCapture } from './capture.js';
import { addDashboardOptions, createDashboard, type Dashboard, type DashboardOptions } from './dashboard.js';
import { addDatabaseOptions, connectDatabase, type DatabaseOptions } from './database.js';
import { addJobOptions, type JobOptions, startJobs } from './jobs.js';
import { addLogOptions, createLogger, type LogOptions } from './lifecycle.js';
import { wholeNumber } from './options.js';

const LOOPBACK = '127.0.0.1';

export interface ServiceOptions
  extends DatabaseOptions, CaptureOptions, DashboardOptions, JobOptions, LogOptions {
  host?: string;
  port?: number;
  /** False leaves the nightly jobs and their delivery to `trailcast worker`. */
  jobs?: boolean;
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

export function addServiceOptions(command: Command): Command {
  command
    .addOption(
      new Option('--port <number>', 'the port to listen on, or 0 for any free one')
        .env('TRAILCAST_PORT')
        .argParser(wholeNumber(0, 65_535))
        .default(DEFAULT_PORT),
    )
    .addOption(
      new Option('--host <address>', 'the address to listen on, or 0.0.0.0 for all')
        .env('TRAILCAST_HOST')
        .default(LOOPBACK),
    )
    .option('--no-jobs', 'leave the nightly jobs to "trailcast worker"');
  for (const add of [
    addDatabaseOptions,
    addCaptureOptions,
    addDashboardOptions,
    addJobOptions,
    addLogOptions,
  ])
    add(command);
  return command;
}

export async function startService(options: ServiceOptions): Promise<Service> {
  const { listen } = await import('./listen.js');
  // The port comes first, so that a busy one is refused before mongod is fetched or started.
  const listener = await listen(options.host || LOOPBACK, options.port ?? DEFAULT_PORT);
  const endings = [() => listener.close()];
  const stop = async () => {
    for (const end of endings.splice(0)) await end();
  };
  try {
    const [connection, logger, { metricsRoutes }, { Router }] = await Promise.all([
      connectDatabase(options),
      createLogger(options),
      import('../collector/metrics.js'),
      import('express'),
    ]);
    endings.push(() => connection.close());
    const { database } = connection;
    const { saveServiceUrl } = await import('../store/address.js');
    if (options.jobs !== false) {
      const jobs = await startJobs(database, logger, options);
      endings.unshift(() => jobs.stop());
    }
    const routes = Router();
    const capture = await createCapture({ database, logger, options, routers: [routes] });
    endings.unshift(() => capture.drain());
    await saveServiceUrl(database, options.publicUrl || listener.url);
    // Last, because a start that failed after making the login secret would never show it.
    const dashboard = await createDashboard({ database, logger, options });
    routes.use(
      metricsRoutes(database, dashboard.requireLogin, () => capture.stats()),
      dashboard.routers,
    );
    listener.answerWith(capture.listener);
    return { url: listener.url, database, logger, dashboard, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}
