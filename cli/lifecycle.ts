import { type Command, Option } from 'commander';
import type { Logger } from 'pino';

const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
/** `npm start` passes on a Ctrl-C that its child has had already. */
const ECHO_MS = 500;

export interface LogOptions {
  logLevel?: string;
}

export function addLogOptions(command: Command): Command {
  return command.addOption(
    new Option('--log-level <level>', 'how much to log, as JSON lines on stderr')
      .env('TRAILCAST_LOG_LEVEL')
      .choices(['debug', 'info', 'warn', 'error', 'silent'])
      .default('info'),
  );
}

export async function createLogger({ logLevel = 'info' }: LogOptions): Promise<Logger> {
  const { pino, stdTimeFunctions } = await import('pino');
  return pino(
    { level: logLevel, timestamp: stdTimeFunctions.isoTime, formatters: { level: (level) => ({ level }) } },
    process.stderr,
  );
}

/** Aborts when the process is asked to stop. Asking again ends it at once. */
export function stopSignal(): AbortSignal {
  const stopping = new AbortController();
  const stop = () => {
    stopping.abort();
    setTimeout(() => STOP_SIGNALS.forEach((name) => process.off(name, stop)), ECHO_MS).unref();
  };
  for (const name of STOP_SIGNALS) process.on(name, stop);
  return stopping.signal;
}

/** Keeps something running until the process is asked to stop, and then stops it in good order. */
export async function runUntilStopped(running: { stop(): Promise<void> }): Promise<void> {
  await new Promise((resolve) => stopSignal().addEventListener('abort', resolve));
  await running.stop();
}
