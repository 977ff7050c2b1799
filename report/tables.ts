import type { Exploration } from '../contract/explore.js';
import type { GoalReport, Report, Scoreboard } from '../contract/report/index.js';
import { copy, type DataTable, plain, ranged, tableOf } from './data-table.js';
import { funnelRows } from './goals.js';

function scores(boards: Scoreboard[]): DataTable {
  const rows = boards.flatMap((board) =>
    [
      ...board.nextPage.flatMap(({ forecaster, hit1, mrr }) => [
        { forecaster, measure: 'hit1', ...hit1 },
        { forecaster, measure: 'mrr', ...mrr },
      ]),
      ...board.journeys.map(({ forecaster, explained }) => ({
        forecaster,
        measure: 'explained',
        ...explained,
      })),
    ].map((score) => ({ ...board, ...score })),
  );
  return plain(rows, 'from', 'to', 'sessions', 'clicks', 'forecaster', 'measure', 'value', 'low', 'high');
}

/** The outcome forecast's scores: this run's holdout, and then each past forecast's check, oldest first. */
function outcomeScores({ accuracy: { scoreboard, history } }: Report): DataTable {
  const boards = [
    ...(scoreboard ? [{ check: 'holdout', ...scoreboard }] : []),
    ...history.map((board) => ({ check: 'nightly', ...board })),
  ];
  const rows = boards.flatMap(({ check, from, to, outcomes = [] }) =>
    outcomes.map((row) => ({ check, from, to, ...row })),
  );
  return tableOf(rows, {
    ...copy('check', 'from', 'to'),
    outcome: ({ goal }) => (goal === undefined ? 'leave' : 'goal'),
    ...copy('goal', 'visits', 'hits'),
    ...ranged('skill', ({ skill, verdict }) => (verdict === 'too-few' ? undefined : skill.trails)),
    ...ranged('countingSkill', ({ skill, verdict }) => (verdict === 'too-few' ? undefined : skill.counting)),
    ...copy('verdict', 'published', 'expected', 'observed', 'calibrationError'),
  });
}

function ofEachGoal<Item>(goals: GoalReport[], itemsOf: (goal: GoalReport) => Item[]) {
  return goals.flatMap((goal) => itemsOf(goal).map((item) => ({ goal: goal.name, ...item })));
}

const EFFECT = [
  'visits',
  'clicksBefore',
  'clicksAfter',
  'reachedBefore',
  'reachedAfter',
  'conversions',
] as const;

/** Every table of the report, by the name that it has in the API. */
export const TABLES: Record<string, (report: Report) => DataTable> = {
  goals: ({ goals }) =>
    tableOf(goals, {
      ...copy('name', 'target', 'guessed', 'reached', 'value'),
      ...ranged('rate', ({ rate }) => rate),
      ...ranged('day', ({ forecast }) => forecast?.day),
      ...ranged('week', ({ forecast }) => forecast?.week),
      ...ranged('weekValue', ({ forecast }) => forecast?.value?.week),
    }),
  'goal-rates': ({ goals }) =>
    tableOf(
      ofEachGoal(goals, ({ rates }) =>
        Object.entries(rates).flatMap(([by, rows]) => rows.map((row) => ({ by, ...row }))),
      ),
      {
        ...copy('goal', 'by', 'name', 'visits', 'reached', 'value'),
        ...ranged('rate', ({ rate }) => rate),
      },
    ),
  funnel: ({ goals }) =>
    tableOf(ofEachGoal(goals, funnelRows), {
      ...copy('goal', 'step', 'visits', 'lost', 'left'),
      wentTo: ({ wentTo }) => wentTo.map(({ page, visits }) => `${page} (${visits})`).join(', '),
    }),
  leaks: ({ goals }) =>
    plain(
      ofEachGoal(goals, ({ leaks }) => leaks),
      'goal',
      'kind',
      'at',
      'from',
      'device',
      'visits',
      'lost',
      'usualRate',
      'atStake',
    ),
  outcomes: outcomeScores,
  'goal-checks': ({ goals }) =>
    tableOf(
      ofEachGoal(goals, ({ checks }) => checks),
      {
        ...copy('goal', 'from', 'span'),
        ...ranged('forecast', ({ forecast }) => forecast),
        ...copy('reached'),
      },
    ),
  journeys: ({ forecast, groups }) =>
    tableOf(forecast.journeys, {
      ...copy('pages'),
      ...ranged('share', ({ share }) => share),
      ...copy('adds'),
      group: ({ group }) => groups.find(({ id }) => id === group)?.name,
    }),
  views: ({ forecast, titles }) =>
    tableOf(forecast.views?.pages ?? [], {
      ...copy('page'),
      title: ({ page }) => titles[page],
      ...ranged('day', ({ day }) => day),
      ...ranged('week', ({ week }) => week),
    }),
  groups: ({ groups }) =>
    tableOf(groups, {
      ...copy('id', 'name', 'share', 'sessions', 'journey'),
      keywords: ({ keywords }) => keywords.join(', '),
    }),
  'group-shares': ({ groups }) => {
    const kinds = ['pages', 'entries', 'exits', 'sources', 'devices'] as const;
    const rows = groups.flatMap((group) =>
      kinds.flatMap((kind) => group[kind].map((share) => ({ group: group.name, kind, ...share }))),
    );
    return plain(rows, 'group', 'kind', 'name', 'share');
  },
  days: ({ insights }) => plain(insights.days, 'day', 'sessions', 'views'),
  changes: ({ insights }) =>
    plain(insights.changes.found, 'kind', 'page', 'source', 'sessions', 'usual', 'of'),
  flow: ({ insights: { flow } }) =>
    tableOf(flow.links, {
      step: ({ to }) => flow.nodes[to].step,
      from: ({ from }) => flow.nodes[from].page ?? '(others)',
      to: ({ to }) => flow.nodes[to].page ?? '(others)',
      ...copy('sessions'),
    }),
  pages: ({ insights }) => plain(insights.map.pages, 'page', 'sessions', 'entries', 'exits'),
  trails: ({ insights }) => plain(insights.map.trails, 'from', 'to', 'sessions'),
  detours: ({ insights }) => plain(insights.detours.top, 'from', 'to', 'sessions', 'via', 'linked'),
  'back-and-forth': ({ insights }) => plain(insights.backAndForth.top, 'from', 'to', 'sessions', 'of'),
  'dead-ends': ({ insights }) => plain(insights.deadEnds.top, 'page', 'sessions', 'of', 'usualRate'),
  'broken-links': ({ insights }) => plain(insights.brokenLinks.top, 'page', 'from', 'sessions'),
  unreached: ({ insights }) => plain(insights.unreached?.top ?? [], 'page', 'from', 'sessions'),
  suggestions: ({ suggestions }) => {
    const rows = suggestions.links.map((link) => ({ ...link, ...link.evidence, ...link.effect }));
    return plain(rows, 'from', 'to', 'clicksSaved', 'detours', 'route', ...EFFECT);
  },
  adopted: ({ suggestions }) =>
    tableOf(suggestions.adopted, {
      ...copy('from', 'to', 'suggestedAt', 'foundAt', 'visitsSince'),
      estimatedClicks: ({ estimated }) => estimated.clicksAfter,
      observedClicks: ({ observed }) => observed?.clicksAfter,
      estimatedReached: ({ estimated }) => estimated.reachedAfter,
      observedReached: ({ observed }) => observed?.reachedAfter,
    }),
  accuracy: ({ accuracy }) => scores(accuracy.history),
  scoreboard: ({ accuracy }) => scores(accuracy.scoreboard ? [accuracy.scoreboard] : []),
  validation: ({ accuracy }) => {
    const matches = (accuracy.lastForecast ?? accuracy.scoreboard)?.matches ?? [];
    return plain(matches, 'threshold', 'journeys', 'journeysMatched', 'clusters', 'clustersMatched');
  },
  dropped: ({ data }) =>
    tableOf(Object.entries(data.dropped), { reason: ([reason]) => reason, count: ([, count]) => count }),
  clusters: ({ papers }) =>
    tableOf(papers.clustering.largest, {
      ...copy('sessions', 'medoid'),
      keywords: ({ keywords }) => keywords.join(', '),
    }),
  'preferred-paths': ({ papers }) => plain(papers.preferredPaths, 'pages', 'preference'),
};

export function explorationTable({ columns }: Exploration): DataTable {
  const rows = columns.flatMap(({ rows, others, ended }, step) =>
    [...rows, { page: '(others)', count: others.count }, { page: '(none)', count: ended }]
      .filter(({ count }) => count > 0)
      .map((row) => ({ step, title: undefined, ...row })),
  );
  return plain(rows, 'step', 'page', 'title', 'count');
}
