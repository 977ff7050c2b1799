import type { CoverageSummary } from '../../../contract/report/index.js';
import { DAY } from '../../../support/time.js';
import type { Traffic } from './index.js';

export interface CoverageInput {
  traffic: Traffic;
  site: { timeZone: string };
  /** The traffic is known to be complete up to this time, as a live site's is. */
  completeUntil?: number;
}

/** The time for which the traffic is known. */
export interface Coverage {
  timeZone: string;
  /** The time up to which the traffic is complete. */
  until: number;
}

export function coverageOf({ traffic, site, completeUntil = Infinity }: CoverageInput): Coverage {
  const isLive = completeUntil > traffic.end && completeUntil - traffic.end < DAY;
  return { timeZone: site.timeZone, until: isLive ? completeUntil : traffic.end + 1 };
}

/** What the report's `data` says of it. */
export function describeCoverage({ traffic }: { traffic: Traffic; coverage: Coverage }): CoverageSummary {
  const iso = (time: number): string => new Date(time).toISOString();
  return traffic.views.count > 0 ? { from: iso(traffic.start[0]), to: iso(traffic.end) } : {};
}
