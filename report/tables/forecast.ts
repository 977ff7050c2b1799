import type { Forecast, Journey } from '../../contract/report/index.js';
import { CELL, LIST, PATH, RANGE } from '../data-table.js';
import { table } from './table.js';

const journeyTable = (journeysOf: (forecast: Forecast) => Journey[]) =>
  table(
    ({ forecast, groups }) =>
      journeysOf(forecast).map((journey) => ({
        ...journey,
        group: groups.find(({ id }) => id === journey.group)?.name,
      })),
    { pages: PATH, share: RANGE, adds: CELL, group: CELL, visits: CELL },
    ({ pages }) => ({ did: 'route', at: pages }),
  );

const SHARES = {
  pages: 'saw',
  entries: 'entry',
  exits: 'exit',
  sources: 'source',
  devices: 'device',
} as const;

export const FORECAST_TABLES = {
  journeys: journeyTable(({ journeys }) => journeys),
  'section-journeys': journeyTable(({ sectionJourneys = [] }) => sectionJourneys),
  views: table(
    ({ forecast, titles }) =>
      [...(forecast.views?.sections ?? []), ...(forecast.views?.pages ?? [])]
        .sort((a, b) => b.week.expected - a.week.expected)
        .map((row) => ({ ...row, title: titles[row.page] })),
    { page: CELL, title: CELL, day: RANGE, week: RANGE },
    ({ page }) => ({ saw: page }),
  ),
  groups: table(
    ({ groups }) => groups,
    { id: CELL, name: CELL, share: CELL, sessions: CELL, journey: PATH, keywords: LIST },
    ({ id }) => ({ group: id }),
  ),
  'group-shares': table(
    ({ groups }) =>
      groups.flatMap((group) =>
        (Object.keys(SHARES) as (keyof typeof SHARES)[]).flatMap((kind) =>
          group[kind].map((share) => ({ id: group.id, group: group.name, kind, ...share })),
        ),
      ),
    { group: CELL, kind: CELL, name: CELL, share: CELL },
    ({ id, kind, name }) => ({ group: id, [SHARES[kind]]: name }),
  ),
  clusters: table(
    ({ papers }) => papers.clustering.largest.map((cluster, index) => ({ ...cluster, rank: index + 1 })),
    { sessions: CELL, medoid: PATH, keywords: LIST },
    ({ rank }) => ({ cluster: `${rank}` }),
  ),
  'preferred-paths': table(({ papers }) => papers.preferredPaths, { pages: PATH, preference: CELL }),
};
