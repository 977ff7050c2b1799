import { CELL } from '../data-table.js';
import { table } from './table.js';

export const TRAFFIC_TABLES = {
  days: table(
    ({ insights }) => insights.days,
    { day: CELL, sessions: CELL, views: CELL },
    ({ day }) => ({ from: day, to: day }),
  ),
  changes: table(({ insights }) => insights.changes.found, {
    kind: CELL,
    page: CELL,
    source: CELL,
    sessions: CELL,
    usual: CELL,
    of: CELL,
  }),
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
