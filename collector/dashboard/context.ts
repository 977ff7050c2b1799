import type { Request } from 'express';
import type { Logger } from 'pino';
import type { Database } from '../../store/database.js';
import { isHttps } from './guard.js';

/** What the dashboard is handed, since the collector knows neither the analyzer nor the demo. */
export interface Context {
  database: Database;
  logger: Logger;
  /** Where browsers reach the collector, if that is not where the owner reaches it. */
  publicUrl?: string;
}

export function collectorUrl({ publicUrl }: Context, request: Request): string {
  return publicUrl?.replace(/\/$/, '') ?? `${isHttps(request) ? 'https' : 'http'}://${request.host}`;
}
