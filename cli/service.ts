import { type Command, InvalidArgumentError, Option } from 'commander';
import { LIMITS } from '../contract/limits.js';
import type { Service, ServiceSettings } from '../server/index.js';
import type { Database } from '../store/database.js';
import { addDatabaseOptions, connectDatabase, type DatabaseOptions } from './database.js';
import { commandForNewShell } from './invocation.js';
import { addLogOptions, createLogger, type LogOptions } from './lifecycle.js';
import { wholeNumber } from './options.js';

const DEFAULT_PORT = 4747;

export type ServiceOptions = ServiceSettings & DatabaseOptions & LogOptions;

function parsePublicUrl(text: string): string | undefined {
  if (text === '') return undefined;
  const url = URL.parse(text);
  if (url && /^https?:$/.test(url.protocol) && url.pathname === '/') return url.origin;
  throw new InvalidArgumentError('Give an address with no path, such as https://stats.example.com.');
}

export function publicUrlOption(): Option {
  return new Option('--public-url <url>', 'the address at which visitors and you reach Trailcast')
    .env('TRAILCAST_PUBLIC_URL')
    .argParser(parsePublicUrl);
}

/** Where the service answers: as given, or as it last started. */
export async function serviceUrl(database: Database, { publicUrl }: { publicUrl?: string }): Promise<string> {
  const { readServiceUrl } = await import('../store/address/index.js');
  return publicUrl || (await readServiceUrl(database)) || `http://localhost:${DEFAULT_PORT}`;
}

function addCaptureOptions(command: Command): Command {
  return command
    .addOption(
      new Option(
        '--trust-proxy <proxies>',
        'whose X-Forwarded-For to believe: a number of hops, or a list such as loopback,10.0.0.0/8 (default: none)',
      ).env('TRAILCAST_TRUST_PROXY'),
    )
    .addOption(
      new Option('--rate-limit <events>', 'views and events a minute from one address, or 0 for no limit')
        .env('TRAILCAST_RATE_LIMIT')
        .argParser(wholeNumber(0, 1e9))
        .default(LIMITS.recordsPerMinutePerAddress),
    );
}

function addDashboardOptions(command: Command): Command {
  return command.addOption(
    new Option('--login-secret <secret>', "the dashboard's login secret (default: made on first start)").env(
      'TRAILCAST_LOGIN_SECRET',
    ),
  );
}

function addDeliveryOptions(command: Command): Command {
  return command
    .addOption(
      new Option('--smtp-url <url>', 'mail server for reports, such as smtps://user:password@host').env(
        'TRAILCAST_SMTP_URL',
      ),
    )
    .addOption(new Option('--mail-from <address>', 'sender of that mail').env('TRAILCAST_MAIL_FROM'));
}

export function addJobOptions(command: Command): Command {
  return addDeliveryOptions(command)
    .addOption(publicUrlOption())
    .addOption(
      new Option('--workers <threads>', 'threads for each analysis (default: one for each core, up to 8)')
        .env('TRAILCAST_WORKERS')
        .argParser(wholeNumber(1, 256)),
    );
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
        .default('127.0.0.1'),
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

export async function serve(options: ServiceOptions): Promise<Service> {
  const [{ startService }, logger] = await Promise.all([import('../server/index.js'), createLogger(options)]);
  const command = (words: string) => commandForNewShell(words, options);
  return startService({ ...options, command }, logger, () => connectDatabase(options));
}
