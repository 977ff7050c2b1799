import type { RunGoal } from '../goals/reach.js';
import type { Traffic } from '../traffic/index.js';
import type { SiteGraph } from '../traffic/site-graph.js';
import type { AnalysisSettings } from './settings.js';
import type { TaskRunner } from './task-runner.js';

/** What every step of one analysis works from. */
export interface AnalysisContext {
  traffic: Traffic;
  graph: SiteGraph;
  /** The main one is first. */
  goals: RunGoal[];
  /** The time up to which the traffic is complete. */
  until: number;
  settings: AnalysisSettings;
  runner: TaskRunner;
}
