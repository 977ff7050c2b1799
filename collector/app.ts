import { type RequestListener, STATUS_CODES } from 'node:http';
import express, { type ErrorRequestHandler, type Router } from 'express';
import { BEACON_PATH } from '../contract/beacon.js';
import { messageOf } from '../contract/errors.js';
import { closeDatabase } from '../store/database.js';
import { isOutage } from '../store/errors.js';
import { isReachable, openImpatient } from '../store/sessions/impatient.js';
import { type CaptureStats, Receiver, type ReceiverSettings } from './beacons/receiver.js';
import { beaconRoute } from './beacons/route.js';
import { serveScript } from './beacons/scripts.js';

export interface Collector {
  listener: RequestListener;
  /** Answers new beacons and /healthz with 503, and resolves once everything accepted is stored. */
  drain(): Promise<void>;
  stats(): CaptureStats;
}

export async function createCollector(settings: ReceiverSettings, routers: Router[]): Promise<Collector> {
  const { logger, trust } = settings;
  const scripts = ['tracker.js', 'prefetch.js'].map((name) => [`/${name}`, serveScript(name)] as const);
  const database = await openImpatient(settings.database);
  const receiver = new Receiver({ ...settings, database });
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
