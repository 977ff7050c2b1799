import type { Request } from 'express';
import type { Report } from '../../contract/report/index.js';
import type { Site } from '../../contract/site.js';
import type { ApiContext } from '../api/context.js';
import { isHttps } from './guard.js';

interface Frame {
  css: string;
  header: string;
  explore?: (page: string) => string;
  csv?: (table: string) => string;
}

/** What the dashboard is handed, since the collector knows neither the analyzer nor the demo. */
export interface Context extends ApiContext {
  /** Where browsers reach the collector, if that is not where the owner reaches it. */
  publicUrl?: string;
  canMail: boolean;
  renderReport(report: Report, frame?: Frame): Promise<string>;
  /** Adds the simulated site. Its reports follow. */
  startDemo(): Promise<Site>;
}

export function collectorUrl({ publicUrl }: Context, request: Request): string {
  return publicUrl ?? `${isHttps(request) ? 'https' : 'http'}://${request.host}`;
}
