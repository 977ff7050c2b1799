import type { Logger } from 'pino';
import type { Database } from '../store/database.js';
import type { Analyst } from '../web/analyst/questions.js';
import { type DeliverySettings, startDelivery } from './delivery.js';
import { startWorker } from './worker.js';

export interface JobSettings extends DeliverySettings {
  workers?: number;
}

/** The schedule, the queue's worker and the delivery of what it makes. */
export function startJobs(
  database: Database,
  logger: Logger,
  settings: JobSettings,
  analyst?: Analyst,
): { stop(): Promise<void> } {
  const delivery = startDelivery({ database, logger, settings, analyst });
  const worker = startWorker({
    database,
    logger,
    workers: settings.workers,
    onRunEnd: () => delivery.wake(),
  });
  return {
    async stop() {
      await Promise.all([worker.stop(), delivery.stop()]);
    },
  };
}
