import type { Sequences } from '../../../support/sequences.js';
import type { AnalysisContext } from '../run/context.js';
import { type Counts, countTraffic } from './counts.js';
import { multiPageSessions, walksOf } from './walks.js';

/** Groups, journeys and the clusters of the paper come from at most this many of the latest visits. */
export const RECENT_WALKS = 20_000;

/** The traffic up to some moment: all that a forecast made then may know. */
export interface Period {
  /** It holds the traffic's first this many sessions. */
  sessions: number;
  /** The time up to which it is complete. */
  until: number;
  counts: Counts;
  /** Its latest sessions of two or more pages, and their walks. */
  recent: number[];
  walks: Sequences;
}

export function periodOf({ traffic, graph, coverage }: AnalysisContext, sessions: number): Period {
  const recent = multiPageSessions(traffic, 0, sessions).slice(-RECENT_WALKS);
  return {
    sessions,
    until: traffic.start[sessions] ?? coverage.until,
    counts: countTraffic(traffic, sessions, graph.names.length),
    recent,
    walks: walksOf(traffic, recent),
  };
}
