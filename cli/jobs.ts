import { type Command, Option } from 'commander';
import type { Logger } from 'pino';
import type { Database } from '../store/database.js';
import { publicUrlOption } from './address.js';
import { addDeliveryOptions, type DeliveryOptions, startDelivery } from './delivery.js';
import { wholeNumber } from './options.js';

export interface JobOptions extends DeliveryOptions {
  workers?: number;
}

export function addJobOptions(command: Command): Command {
  return addDeliveryOptions(command)
    .addOption(publicUrlOption())
    .addOption(
      new Option('--workers <threads>', 'threads for each analysis (default: one for each core)')
        .env('TRAILCAST_WORKERS')
        .argParser(wholeNumber(1, 256)),
    );
}

/** The schedule, the queue's worker and the delivery of what it makes. */
export async function startJobs(
  database: Database,
  logger: Logger,
  options: JobOptions,
): Promise<{ stop(): Promise<void> }> {
  const { startWorker } = await import('../analyzer/nightly/worker.js');
  const delivery = startDelivery({ database, logger, options });
  const worker = startWorker({ database, logger, workers: options.workers, onRunEnd: () => delivery.wake() });
  return {
    async stop() {
      await Promise.all([worker.stop(), delivery.stop()]);
    },
  };
}
