import type { CoverageSummary } from '../../../contract/report/index.js';
import { sum } from '../../../support/arrays.js';
import { DAY } from '../../../support/time.js';
import { findGaps, type Interval, type Lull, toMidnight } from './gaps.js';
import type { Census } from './index.js';
import { UsualVisits } from './usual.js';

/** A stretch may lack this share of its time. A change of the clocks moves a day by as much. */
const TOLERANCE = 0.05;

export interface CoverageInput {
  traffic: Census;
  site: { timeZone: string };
  /** The traffic is known to be complete up to this time, as a tracked site's is. */
  completeUntil?: number;
  /** The time of the run. Nothing later is known. */
  createdAt?: number;
}

/** The time for which the traffic is known: from `from` up to `until`, but for the gaps. */
export interface Coverage {
  timeZone: string;
  from: number;
  /** Forecasts begin here. */
  until: number;
  /** Oldest first. The last of a site that has gone silent ends at `until`. */
  gaps: Lull[];
}

export function coverageOf(input: CoverageInput): Coverage {
  const { traffic, site, completeUntil, createdAt = Infinity } = input;
  const { start, end } = traffic;
  const { timeZone } = site;
  if (start.length === 0) return { timeZone, from: end + 1, until: end + 1, gaps: [] };
  const visits = new UsualVisits(start, timeZone);
  const until = Math.max(end + 1, completeUntil ?? Math.min(createdAt, toMidnight(visits, end + 1, 'to')));
  const gaps = findGaps(start, visits, completeUntil === undefined ? start[start.length - 1] : until);
  return { timeZone, from: toMidnight(visits, start[0], 'from'), until, gaps };
}

function knownTime(coverage: Coverage, { from, to }: Interval): number {
  const overlap = (other: Interval): number =>
    Math.max(0, Math.min(to, other.to) - Math.max(from, other.from));
  return overlap({ from: coverage.from, to: coverage.until }) - sum(coverage.gaps.map(overlap));
}

/** Whether the visits of a stretch can be counted. A night's run may start a little earlier than the last. */
export function isCovered(coverage: Coverage, from: number, to: number, earliness = 0): boolean {
  const end = to - earliness <= coverage.until ? Math.min(to, coverage.until) : Infinity;
  const lacking = end - from - knownTime(coverage, { from, to: end });
  return from >= coverage.from && lacking <= TOLERANCE * DAY;
}

/** The length of the known time, or of its part from `from` on, in days of 24 hours. */
export function coveredDays(coverage: Coverage, from = coverage.from): number {
  return knownTime(coverage, { from, to: coverage.until }) / DAY;
}

/** What a count over the known time, or over its part from `from` on, comes to in a week. */
export function weeklyRate(coverage: Coverage, count: number, from?: number): number {
  return (7 * count) / Math.max(1, coveredDays(coverage, from));
}

/** What the report's `data` says of it. */
export function describeCoverage(context: { traffic: Census; coverage: Coverage }): CoverageSummary {
  const { traffic, coverage } = context;
  if (traffic.views.count === 0) return {};
  const iso = (time: number): string => new Date(time).toISOString();
  const { until, gaps } = coverage;
  return {
    from: iso(traffic.start[0]),
    to: iso(traffic.end),
    known: {
      until: iso(until),
      days: coveredDays(coverage),
      gaps: gaps.map(({ from, to, usual }) => ({ from: iso(from), to: iso(to), usual: Math.round(usual) })),
      isSilent: gaps.at(-1)?.to === until,
    },
  };
}
