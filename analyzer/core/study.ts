import type { Crew } from './crew.js';
import type { AnalysisSettings } from './settings.js';
import type { SiteGraph } from './site-graph.js';
import type { Traffic } from './traffic.js';

/** What every step of one analysis works from. */
export interface Study {
  traffic: Traffic;
  graph: SiteGraph;
  /** The time up to which the traffic is complete. */
  until: number;
  settings: AnalysisSettings;
  crew: Crew;
}
