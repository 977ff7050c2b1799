import type { Goal } from '../../../contract/goal.js';
import { goalsOfRun } from '../goals/guess.js';
import { reachOf, type RunGoal } from '../goals/reach.js';
import { type Coverage, type CoverageInput, coverageOf } from '../traffic/coverage.js';
import { type Movement, placesOf } from '../traffic/fold.js';
import type { Census, Traffic } from '../traffic/index.js';
import type { Sampled } from '../traffic/sample.js';
import type { SiteGraph } from '../traffic/site-graph.js';
import type { AnalysisSettings } from './settings.js';
import type { TaskRunner } from './task-runner.js';

/** Every visit of the window, and who reached each goal. Whatever says how many comes from here. */
export interface Whole {
  traffic: Census;
  goals: RunGoal[];
}

/** What every step of one analysis works from. */
export interface AnalysisContext {
  /** On a large site, a sample of one visit in `oneIn`. */
  traffic: Traffic;
  oneIn: number;
  /** The same sessions, with folded sections in place of their pages. */
  places: Movement;
  graph: SiteGraph;
  /** The main one is first. */
  goals: RunGoal[];
  whole: Whole;
  coverage: Coverage;
  settings: AnalysisSettings;
  runner: TaskRunner;
}

/** The part of a context that follows from the visits and the owner's goals. */
export function visitContext(input: Sampled & CoverageInput, given: readonly Goal[]) {
  const { traffic, census, oneIn } = input;
  const goals = goalsOfRun(traffic, given);
  const whole: Whole = {
    traffic: census,
    goals: oneIn > 1 ? goals.map((goal) => ({ ...goal, ...reachOf(census, goal.target) })) : goals,
  };
  const coverage = coverageOf({ ...input, traffic: census });
  return { traffic, oneIn, places: placesOf(traffic), goals, whole, coverage };
}
