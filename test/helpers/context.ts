import { visitContext } from '../../analyzer/core/run/context.js';
import { Sampler } from '../../analyzer/core/traffic/sample.js';
import { mapSite } from '../../analyzer/core/traffic/site-graph.js';
import { parseGoals } from '../../contract/goal.js';

/** What the steps of an analysis work from, short of its settings and threads. `until` is the time of the run. */
export function contextOf(sessions, options = {}) {
  const { goals = [], timeZone = 'UTC', until, largestSample = Infinity, ...building } = options;
  const sampler = new Sampler(largestSample, building);
  for (const session of sessions) sampler.add(session);
  const input = { ...sampler.finish(), site: { timeZone }, completeUntil: until };
  return {
    ...visitContext(input, parseGoals(goals)),
    graph: mapSite(input.traffic, building.snapshot).graph,
  };
}
