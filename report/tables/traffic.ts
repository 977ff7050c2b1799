import type { VisitFilter } from '../../contract/filter.js';
import type { ChangeSubject } from '../../contract/report/index.js';
import { CELL } from '../data-table.js';
import { table } from './table.js';

function visitsOfSubject({ kind, page = '', source, goal, step = '' }: ChangeSubject): VisitFilter {
  const filters: Record<typeof kind, VisitFilter> = {
    sessions: {},
    page: { saw: page },
    source: { source },
    broken: { did: 'missing', at: [page] },
    exits: { exit: page },
    goal: { goal },
    step: { funnel: goal, did: 'lost', at: [step] },
  };
  return filters[kind];
}

export const TRAFFIC_TABLES = {
  days: table(
    ({ insights }) => insights.days,
    { day: CELL, sessions: CELL, views: CELL },
    ({ day }) => ({ from: day, to: day }),
  ),
  changes: table(
    ({ insights }) =>
      insights.changes.found.map(({ counted, cause, ...change }) => ({
        ...change,
        since: counted.since,
        until: counted.until,
        counted: counted.sessions,
        causeSource: cause?.source,
        causeEntry: cause?.entry,
        causeDevice: cause?.device,
      })),
    {
      kind: CELL,
      page: CELL,
      source: CELL,
      sessions: CELL,
      usual: CELL,
      of: CELL,
      goal: CELL,
      step: CELL,
      shape: CELL,
      began: CELL,
      since: CELL,
      until: CELL,
      counted: CELL,
      level: CELL,
      usualLevel: CELL,
      causeSource: CELL,
      causeEntry: CELL,
      causeDevice: CELL,
    },
    (change) => ({ ...visitsOfSubject(change), from: change.since, to: change.until }),
  ),
  sections: table(
    ({ sections }) => sections,
    { name: CELL, pages: CELL, visits: CELL, isFolded: CELL, isOwn: CELL },
    ({ name }) => ({ saw: name }),
  ),
  entries: table(
    ({ insights }) => insights.arrivals.entries,
    { name: CELL, sessions: CELL, wentOn: CELL, usualRate: CELL, verdict: CELL },
    ({ name }) => ({ entry: name }),
  ),
  sources: table(
    ({ insights }) => insights.arrivals.sources,
    { name: CELL, sessions: CELL, wentOn: CELL, usualRate: CELL, verdict: CELL },
    ({ name }) => ({ source: name }),
  ),
  flow: table(
    ({ insights: { flow } }) =>
      flow.links.map(({ from, to, sessions }) => ({
        step: flow.nodes[to].step,
        from: flow.nodes[from].page ?? '(others)',
        to: flow.nodes[to].page ?? '(others)',
        sessions,
      })),
    { step: CELL, from: CELL, to: CELL, sessions: CELL },
  ),
  pages: table(
    ({ insights }) => insights.map.pages,
    { page: CELL, sessions: CELL, entries: CELL, exits: CELL },
    ({ page }) => ({ saw: page }),
  ),
  trails: table(
    ({ insights }) => insights.map.trails,
    { from: CELL, to: CELL, sessions: CELL },
    ({ from, to }) => ({ did: 'route', at: [from, to] }),
  ),
  dropped: table(
    ({ data }) =>
      Object.entries(data.dropped)
        .map(([reason, count]) => ({ reason, count }))
        .filter(({ count }) => count > 0)
        .sort((a, b) => b.count - a.count),
    { reason: CELL, count: CELL },
  ),
};
