import { CELL, LIST, PATH } from '../data-table.js';
import { table } from './table.js';

export const ADVICE_TABLES = {
  edits: table(
    ({ edits }) =>
      edits.map((edit) => ({ ...edit, earlierVisits: edit.halves[0], laterVisits: edit.halves[1] })),
    {
      kind: CELL,
      at: CELL,
      from: CELL,
      otherLinks: CELL,
      device: CELL,
      visits: CELL,
      earlierVisits: CELL,
      laterVisits: CELL,
      conversions: CELL,
    },
    ({ filter }) => filter,
  ),
  detours: table(
    ({ insights }) => insights.detours.top,
    { from: CELL, to: CELL, sessions: CELL, via: PATH, linked: CELL, viaSessions: CELL },
    ({ from, to }) => ({ did: 'detour', at: [from, to] }),
  ),
  'back-and-forth': table(
    ({ insights }) => insights.backAndForth.top,
    { from: CELL, to: CELL, sessions: CELL, of: CELL },
    ({ from, to }) => ({ did: 'turned-back', at: [from, to] }),
  ),
  'dead-ends': table(
    ({ insights }) => insights.deadEnds.top,
    { page: CELL, sessions: CELL, of: CELL, usualRate: CELL },
    ({ page }) => ({ did: 'dead-end', at: [page] }),
  ),
  'broken-links': table(
    ({ insights }) => insights.brokenLinks.top,
    { page: CELL, from: CELL, sessions: CELL, after: CELL },
    ({ page, from }) =>
      from === undefined ? { did: 'missing-unlinked', at: [page] } : { did: 'broken-link', at: [page, from] },
  ),
  unreached: table(
    ({ insights }) => insights.unreached?.top ?? [],
    { page: CELL, from: CELL, sessions: CELL },
    ({ page, from }) => ({ saw: from ?? page }),
  ),
  suggestions: table(
    ({ suggestions }) =>
      suggestions.links.map(({ evidence, effect, ...link }) => ({
        ...link,
        ...effect,
        ...evidence,
        weeklyVisits: effect.visits,
      })),
    {
      from: CELL,
      to: CELL,
      clicksSaved: CELL,
      detours: CELL,
      route: PATH,
      visits: CELL,
      clicksBefore: CELL,
      clicksAfter: CELL,
      reachedBefore: CELL,
      reachedAfter: CELL,
      conversions: CELL,
      weeklyVisits: CELL,
      clicks: CELL,
      routeVisits: CELL,
      sharedWords: LIST,
    },
    ({ from, to }) => ({ did: 'long-way', at: [from, to] }),
  ),
  adopted: table(
    ({ suggestions }) =>
      suggestions.adopted.map(({ estimated, observed, ...link }) => ({
        ...link,
        estimatedClicks: estimated.clicksAfter,
        observedClicks: observed?.clicksAfter,
        estimatedReached: estimated.reachedAfter,
        observedReached: observed?.reachedAfter,
      })),
    {
      from: CELL,
      to: CELL,
      suggestedAt: CELL,
      foundAt: CELL,
      visitsSince: CELL,
      estimatedClicks: CELL,
      observedClicks: CELL,
      estimatedReached: CELL,
      observedReached: CELL,
    },
  ),
};
