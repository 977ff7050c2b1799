import type { Exploration, ExploreQuery } from '../../contract/explore.js';
import type { VisitFilter } from '../../contract/filter.js';
import type { LinkChange, Prediction, WhatIf } from '../../contract/report/index.js';
import type { Session } from '../../contract/session.js';
import type { Site } from '../../contract/site/index.js';
import type { FunnelAnswer, TrafficAnswer, TrafficQuery } from '../../contract/traffic.js';
import type { Outcomes } from '../../contract/visit.js';

/** Answers questions on a run. Each gives undefined once the run's model and paths have been pruned. */
export interface RunAnalyst {
  explore(runId: string, query: ExploreQuery): Promise<Exploration | undefined>;
  predict(runId: string, query: { visit: string[]; top: number }): Promise<Prediction[] | undefined>;
  outcomes(runId: string, session: Session): Promise<Outcomes | undefined>;
  whatIf(runId: string, link: LinkChange): Promise<WhatIf | undefined>;
}

/** Answers questions on any dates up to this minute. It needs no run. */
export interface DatesAnalyst {
  traffic(site: Site, query: TrafficQuery): Promise<TrafficAnswer>;
  /** The same as the API sends it. */
  trafficText(site: Site, query: TrafficQuery & { format: 'json' | 'csv' }): Promise<string>;
  exploreDates(site: Site, query: ExploreQuery): Promise<Exploration>;
  funnel(site: Site, filter: VisitFilter): Promise<FunnelAnswer>;
}

export interface Analyst extends RunAnalyst, DatesAnalyst {
  /** Packs the days of the sites that are due. */
  packDays(): Promise<void>;
  /** Ends the thread at once. */
  close(): Promise<void>;
}

export interface RunQuestion {
  kind: keyof RunAnalyst;
  runId: string;
  query: unknown;
  /** The run's paths or model. Sent only once the thread has asked for it. */
  bytes?: Uint8Array;
}

export type Question =
  | RunQuestion
  | { kind: keyof DatesAnalyst; site: Site; query: unknown }
  | { kind: 'packDays'; siteName: string };

/** An error loses its class between threads, so a user's mistake travels as its sentence, and an outage as a word. */
export type Reply = { answer: unknown } | { problem: string } | 'outage' | 'send the bytes';
