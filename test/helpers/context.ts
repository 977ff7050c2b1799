import { goalsOfRun } from '../../analyzer/core/goals/guess.js';
import { trafficOf } from '../../analyzer/core/traffic/build.js';
import { coverageOf } from '../../analyzer/core/traffic/coverage.js';
import { placesOf } from '../../analyzer/core/traffic/fold.js';
import { mapSite } from '../../analyzer/core/traffic/site-graph.js';
import { parseGoals } from '../../contract/goal.js';

/** What the steps of an analysis work from, short of its settings and threads. `until` is the time of the run. */
export function contextOf(sessions, options = {}) {
  const { goals = [], snapshot, timeZone = 'UTC', until, ...building } = options;
  const traffic = trafficOf(sessions, { ...building, snapshot });
  return {
    traffic,
    places: placesOf(traffic),
    graph: mapSite(traffic, snapshot).graph,
    goals: goalsOfRun(traffic, parseGoals(goals)),
    coverage: coverageOf({ traffic, site: { timeZone }, completeUntil: until }),
  };
}
