import type { Exploration, ExploreQuery } from '../../contract/explore.js';
import type { LinkChange, Prediction, WhatIf } from '../../contract/report/index.js';
import type { Session } from '../../contract/session.js';
import type { Outcomes } from '../../contract/visit.js';

/** Answers questions on a run. Each gives undefined once the run's model and paths have been pruned. */
export interface Analyst {
  explore(runId: string, query: ExploreQuery): Promise<Exploration | undefined>;
  predict(runId: string, query: { visit: string[]; top: number }): Promise<Prediction[] | undefined>;
  outcomes(runId: string, session: Session): Promise<Outcomes | undefined>;
  whatIf(runId: string, link: LinkChange): Promise<WhatIf | undefined>;
}

export interface Question {
  kind: keyof Analyst;
  runId: string;
  query: unknown;
  /** The run's paths or model. Sent only once the thread has asked for it. */
  bytes?: Uint8Array;
}

/** An error loses its class between threads, so a user's mistake travels as its sentence. */
export type Reply = { answer: unknown } | { problem: string } | 'send the bytes';
