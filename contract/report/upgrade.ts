import { type Upgrade, upgrade } from '../formats.js';
import type { Report } from './index.js';

/** A change that an older report lacks, or spells another way, adds a step here and raises `Report['format']`. */
export const REPORT_UPGRADES: readonly Upgrade[] = [
  (report: object) => ({ ...report, goals: [] }),
  (report: { forecast: object; insights: object }) => ({
    ...report,
    isOlder: true,
    forecast: { ...report.forecast, sharesAreOfLikeVisits: true },
    sections: [],
    edits: [],
    insights: { ...report.insights, arrivals: { entries: [], sources: [] } },
  }),
];

/** Every report that was stored, or that a caller hands in, passes through here before it is read. */
export function upgradeReport(stored: unknown): Report {
  return upgrade('The report', stored, REPORT_UPGRADES);
}
