import type { RunGoal } from '../goals/reach.js';
import type { Coverage } from '../traffic/coverage.js';
import type { Movement } from '../traffic/fold.js';
import type { Traffic } from '../traffic/index.js';
import type { SiteGraph } from '../traffic/site-graph.js';
import type { AnalysisSettings } from './settings.js';
import type { TaskRunner } from './task-runner.js';

/** What every step of one analysis works from. */
export interface AnalysisContext {
  traffic: Traffic;
  /** The same sessions, with folded sections in place of their pages. */
  places: Movement;
  graph: SiteGraph;
  /** The main one is first. */
  goals: RunGoal[];
  coverage: Coverage;
  settings: AnalysisSettings;
  runner: TaskRunner;
}
