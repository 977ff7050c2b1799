import { type Command, Option } from 'commander';
import type { Router } from 'express';
import type { Logger } from 'pino';
import type { Collector } from '../collector/app.js';
import { LIMITS } from '../contract/limits.js';
import type { Database } from '../store/database.js';
import { wholeNumber } from './options.js';

export interface CaptureOptions {
  trustProxy?: string;
  rateLimit?: number;
}

export function addCaptureOptions(command: Command): Command {
  return command
    .addOption(
      new Option(
        '--trust-proxy <proxies>',
        'whose X-Forwarded-For to believe: a number of hops, or a list such as loopback,10.0.0.0/8 (default: none)',
      ).env('TRAILCAST_TRUST_PROXY'),
    )
    .addOption(
      new Option('--rate-limit <events>', 'events a minute from one address, or 0 for no limit')
        .env('TRAILCAST_RATE_LIMIT')
        .argParser(wholeNumber(0, 1e9))
        .default(LIMITS.eventsPerMinutePerAddress),
    );
}

export async function createCapture({
  database,
  logger,
  options,
  routers = [],
}: {
  database: Database;
  logger: Logger;
  options: CaptureOptions;
  routers?: Router[];
}): Promise<Collector> {
  const [{ createCollector }, { parseTrust }] = await Promise.all([
    import('../collector/app.js'),
    import('../collector/beacons/address.js'),
  ]);
  const { trustProxy, rateLimit = LIMITS.eventsPerMinutePerAddress } = options;
  return createCollector({ database, logger, trust: parseTrust(trustProxy), rateLimit }, routers);
}
