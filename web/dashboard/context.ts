import type { Request } from 'express';
import type { Site } from '../../contract/site/index.js';
import type { TimeRange } from '../../support/time.js';
import type { ApiContext } from '../api/context.js';
import { isHttps } from '../login/guard.js';

export interface Context extends ApiContext {
  /** Where browsers reach the collector, if that is not where the owner reaches it. */
  publicUrl?: string;
  canMail: boolean;
  /** False where runs and deliveries are left to workers. */
  runsJobs: boolean;
  /** A command of the CLI, spelled so that it works on this server's data. */
  command(words: string): string;
  viewsAsCsv(site: string, range: TimeRange): AsyncIterable<string>;
  /** Adds the simulated site. Its reports follow. */
  startDemo(): Promise<Site>;
}

export function collectorUrl({ publicUrl }: Context, request: Request): string {
  return publicUrl ?? `${isHttps(request) ? 'https' : 'http'}://${request.host}`;
}
