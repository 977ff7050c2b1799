import { type Upgrade, upgrade } from '../formats.js';
import type { Report } from './index.js';

interface Format2 {
  forecast: object;
  insights: {
    changes: {
      day?: string;
      weeksCompared: number;
      found: { sessions: number; usual: number; of?: number }[];
    };
  };
}

/** Format 3 has edits, sections and arrivals. Its journeys' shares count who takes them, and its changes may last. */
function toFormat3({ forecast, insights, ...report }: Format2): object {
  const { day, weeksCompared } = insights.changes;
  const found = insights.changes.found.map((change) => ({
    ...change,
    shape: 'day',
    began: day,
    counted: { since: day, until: day, sessions: change.sessions, of: change.of },
    level: change.sessions / (change.of ?? 1),
    usualLevel: change.usual / (change.of ?? 1),
  }));
  return {
    ...report,
    isOlder: true,
    sections: [],
    edits: [],
    forecast: { ...forecast, sharesAreOfLikeVisits: true },
    insights: {
      ...insights,
      arrivals: { entries: [], sources: [] },
      changes: { day, weeksCompared, daysCompared: weeksCompared > 0 ? weeksCompared + 1 : 0, found },
    },
  };
}

/** A change that an older report lacks, or spells another way, adds a step here and raises `Report['format']`. */
export const REPORT_UPGRADES: readonly Upgrade[] = [
  (report: object) => ({ ...report, goals: [] }),
  toFormat3,
];

/** Every report that was stored, or that a caller hands in, passes through here before it is read. */
export function upgradeReport(stored: unknown): Report {
  return upgrade('The report', stored, REPORT_UPGRADES);
}
