import { Router } from 'express';
import { collectDefaultMetrics, Counter, Gauge, Registry } from 'prom-client';
import type { CaptureStats } from '../collector/beacons/receiver.js';
import type { Database } from '../store/database.js';
import { readRunStatus, type RunStatus } from '../store/runs/status.js';
import { SECOND } from '../support/time.js';

const RUN_GAUGES: [name: string, help: string, read: (status: RunStatus) => number | undefined][] = [
  ['runs_queued', 'Runs that wait for a worker', ({ queued }) => queued],
  ['runs_running', 'Runs under way', ({ running }) => running],
  ['last_run_failed', '1 if the last run failed', ({ last }) => last && Number(last.failed)],
  [
    'last_run_duration_seconds',
    'How long the last run took',
    ({ last }) => last && (+last.finishedAt - +last.startedAt) / SECOND,
  ],
  [
    'last_good_run_timestamp_seconds',
    'When the last report was published',
    ({ lastGoodAt }) => lastGoodAt && +lastGoodAt / SECOND,
  ],
];

/** The counts are kept elsewhere, so each scrape fills a registry of its own. */
function measure({ stored, dropped, queued }: CaptureStats, sites: RunStatus[]): Registry {
  const registry = new Registry();
  const metric = (name: string, help: string, ...labelNames: string[]) => ({
    name: `trailcast_${name}`,
    help,
    labelNames,
    registers: [registry],
  });
  new Counter(metric('events_stored_total', 'Events that this process has stored')).inc(stored);
  const drops = new Counter(
    metric('events_dropped_total', 'Events that this process dropped or refused', 'reason'),
  );
  for (const [reason, count] of Object.entries(dropped)) drops.inc({ reason }, count);
  new Gauge(metric('events_queued', 'Events that wait for MongoDB')).set(queued);
  for (const [name, help, read] of RUN_GAUGES) {
    const gauge = new Gauge(metric(name, help, 'site'));
    for (const status of sites) {
      const value = read(status);
      if (typeof value === 'number') gauge.set({ site: status.site }, value);
    }
  }
  return registry;
}

/** `/metrics`, for Prometheus. */
export function metricsRoutes(database: Database, stats: () => CaptureStats): Router {
  let processMetrics: Registry | undefined;
  return Router().get('/metrics', async (_, response) => {
    // Watching the event loop and the heap has a cost, which only those who scrape should pay.
    if (!processMetrics) collectDefaultMetrics({ register: (processMetrics = new Registry()) });
    const sites = await readRunStatus(database);
    const registry = Registry.merge([measure(stats(), sites), processMetrics]);
    response.set('Content-Type', registry.contentType).end(await registry.metrics());
  });
}
