import type { Method } from '../method.js';
import type { Intake } from '../session.js';
import type { Accuracy } from './accuracy.js';
import type { CoverageSummary } from './days.js';
import type { Edit } from './edits.js';
import type { Forecast, Group } from './forecast.js';
import type { GoalReport } from './goals.js';
import type { Insights } from './insights.js';
import type { PaperViews } from './papers.js';
import type { SectionReport } from './sections.js';
import type { Suggestions } from './suggestions.js';

export type * from './accuracy.js';
export type * from './changes.js';
export type * from './days.js';
export type * from './edits.js';
export type * from './forecast.js';
export type * from './goals.js';
export type * from './insights.js';
export type * from './papers.js';
export type * from './sections.js';
export type * from './suggestions.js';

export interface DataSummary extends Intake, CoverageSummary {
  sessions: number;
  /** Sessions of two or more pages. */
  multiPageSessions: number;
  /** How many more of those the forecast needs before it can be trusted. Zero with enough. */
  sessionsNeeded: number;
  views: number;
  pages: number;
  /** Set where the window has too many visits to study them all. docs/report.md says which figures count only these. */
  sample?: { oneIn: number; sessions: number };
  /** Absent where there was no crawl and no pages file. */
  crawl?: {
    takenAt: string;
    pages: number;
    /** Those whose links are known. */
    linkedPages?: number;
    /** Those that JavaScript draws, whose text and links the crawl could not see. */
    shells?: number;
    changes?: Record<'addedPages' | 'removedPages' | 'editedPages' | 'addedLinks' | 'removedLinks', number>;
  };
  /** Plain sentences on what was sampled or left out. */
  notes: string[];
}

/** `report.json`. Times are ISO 8601 and shares run from 0 to 1. */
export interface Report {
  format: 3;
  /** An earlier version wrote it. It lacks what came since, and its rows do not lead to their visits. */
  isOlder?: true;
  site: { name: string; origins: string[]; timeZone: string; simulated: boolean };
  createdAt: string;
  method: Method;
  seed: number;
  data: DataSummary;
  sections: SectionReport[];
  /** The main goal is first. */
  goals: GoalReport[];
  forecast: Forecast;
  groups: Group[];
  accuracy: Accuracy;
  insights: Insights;
  /** Most at stake first. */
  edits: Edit[];
  suggestions: Suggestions;
  papers: PaperViews;
  /** Titles of the pages that the report names, where they are known. */
  titles: Record<string, string>;
}

export interface Prediction {
  url: string;
  probability: number;
}

/** Gives the likeliest next pages of a visit so far, best first. */
export type Predictor = (visit: readonly string[], top: number) => Prediction[];
