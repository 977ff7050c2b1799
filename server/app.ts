import express, { type ErrorRequestHandler, type Router } from 'express';
import { type RequestListener, STATUS_CODES } from 'node:http';
import type { Logger } from 'pino';
import { parseTrust } from '../collector/beacons/address.js';
import { type CaptureStats, Receiver } from '../collector/beacons/receiver.js';
import { beaconRoute } from '../collector/beacons/route.js';
import { serveScript } from '../collector/beacons/scripts.js';
import { BEACON_PATH } from '../contract/beacon.js';
import { LIMITS } from '../contract/limits.js';
import { closeDatabase, type Database } from '../store/database.js';
import { isOutage } from '../store/errors.js';
import { isReachable, openFailFast } from '../store/fail-fast.js';
import { messageOf } from '../support/errors.js';

export interface CaptureSettings {
  trustProxy?: string;
  /** Events a minute from one address. */
  rateLimit?: number;
  publicUrl?: string;
}

export interface App {
  listener: RequestListener;
  /** Answers new beacons and /healthz with 503, and resolves once everything accepted is stored. */
  drain(): Promise<void>;
  stats(): CaptureStats;
}

/** The collector's routes, followed by any others. */
export async function createApp({
  database: shared,
  logger,
  settings,
  routers = [],
}: {
  database: Database;
  logger: Logger;
  settings: CaptureSettings;
  routers?: Router[];
}): Promise<App> {
  const { trustProxy, publicUrl, rateLimit = LIMITS.recordsPerMinutePerAddress } = settings;
  const trust = parseTrust(trustProxy);
  const scripts = ['tracker.js', 'prefetch.js'].map(
    (name) => [`/${name}`, serveScript(name, publicUrl)] as const,
  );
  const database = await openFailFast(shared);
  const receiver = new Receiver({ database, logger, trust, rateLimit });
  const beacons = beaconRoute(receiver);
  const beaconUrl = `/${BEACON_PATH}`;

  const app = express().disable('x-powered-by').set('trust proxy', trust);
  app.all(beaconUrl, beacons);
  for (const [path, script] of scripts) app.get(path, script);
  app.get('/healthz', async (_, response) => {
    const fault = receiver.isDraining ? 'stopping' : (await isReachable(database)) ? '' : 'no database';
    response.status(fault ? 503 : 200).set('Cache-Control', 'no-store');
    response.type('text').send(`${fault || 'ok'}\n`);
  });
  for (const router of routers) app.use(router);
  app.use((_, response) => void response.status(404).type('text').send('Not Found\n'));

  // Express's own handler would show the stack.
  const onError: ErrorRequestHandler = (error: { status?: number }, _, response, next) => {
    // A route has woken up after an outage, in which its request was answered for it.
    if (response.writableEnded) return;
    if (response.headersSent) return next(error);
    const status = error.status ?? (isOutage(error) ? 503 : 500);
    if (status >= 500) logger.error({ reason: messageOf(error) }, 'A request failed');
    response.status(status).type('text').send(`${STATUS_CODES[status]}\n`);
  };
  app.use(onError);

  return {
    // Express's routing would cost a beacon more than all the rest of its handling.
    listener(request, response) {
      (request.url === beaconUrl ? beacons : app)(request, response);
    },
    drain: () => receiver.drain().then(() => closeDatabase(database)),
    stats: () => receiver.stats(),
  };
}
