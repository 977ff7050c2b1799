import type { Request } from 'express';
import type { Site } from '../../contract/site/index.js';
import type { ApiContext } from '../api/context.js';
import { isHttps } from '../login/guard.js';

export interface Context extends ApiContext {
  /** Where browsers reach the collector, if that is not where the owner reaches it. */
  publicUrl?: string;
  canMail: boolean;
  /** A command of the CLI, spelled so that it works on this server's data. */
  command(words: string): string;
  /** Adds the simulated site. Its reports follow. */
  startDemo(): Promise<Site>;
}

export function collectorUrl({ publicUrl }: Context, request: Request): string {
  return publicUrl ?? `${isHttps(request) ? 'https' : 'http'}://${request.host}`;
}
