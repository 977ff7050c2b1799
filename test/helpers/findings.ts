import { describeTraffic } from '../../analyzer/core/run/describe.js';
import { findEdits } from '../../analyzer/core/run/edits.js';
import { contextOf } from './context.js';

/** What a report says of some sessions, without training a colony. `links` stand in for its suggestions. */
export function findingsOf(sessions, { links = [], ...options } = {}) {
  const { snapshot } = options;
  const context = contextOf(sessions, options);
  const found = describeTraffic(context, {
    snapshot,
    titles: new Map(),
    groups: [{ id: 'all', name: 'All' }],
    groupOfSession: new Uint8Array(context.traffic.views.count),
    clusters: [],
  });
  const edits = findEdits(context, { ...found, snapshot, mainGoal: found.goals.at(0), links });
  return { ...found, traffic: context.traffic, edits };
}
