import type { Accuracy, Report, Scoreboard } from '../../contract/report/index.js';
import { CELL, RANGE } from '../data-table.js';
import { table } from './table.js';

const scoreTable = (boardsOf: (accuracy: Accuracy) => Scoreboard[]) =>
  table(
    ({ accuracy }) =>
      boardsOf(accuracy).flatMap(({ nextPage, journeys, ranges, ...board }) =>
        [
          ...nextPage.flatMap(({ forecaster, hit1, mrr }) => [
            { forecaster, measure: 'hit1', ...hit1 },
            { forecaster, measure: 'mrr', ...mrr },
          ]),
          ...journeys.map(({ forecaster, explained }) => ({
            forecaster,
            measure: 'explained',
            ...explained,
          })),
        ].map((score) => ({
          ...board,
          ...score,
          journeyRanges: ranges.journeys.checked,
          journeyRangesHeld: ranges.journeys.held,
          viewRanges: ranges.views.checked,
          viewRangesHeld: ranges.views.held,
        })),
      ),
    {
      from: CELL,
      to: CELL,
      sessions: CELL,
      clicks: CELL,
      forecaster: CELL,
      measure: CELL,
      value: CELL,
      low: CELL,
      high: CELL,
      calibrationError: CELL,
      journeyRanges: CELL,
      journeyRangesHeld: CELL,
      viewRanges: CELL,
      viewRangesHeld: CELL,
    },
  );

/** This run's holdout, and then each past forecast's check, oldest first. */
function outcomeRows({ accuracy: { scoreboard, history } }: Report) {
  const boards = [
    ...(scoreboard ? [{ check: 'holdout', ...scoreboard }] : []),
    ...history.map((board) => ({ check: 'nightly', ...board })),
  ];
  return boards.flatMap(({ check, from, to, outcomes = [] }) =>
    outcomes.map((row) => ({
      check,
      from,
      to,
      ...row,
      outcome: row.goal === undefined ? 'leave' : 'goal',
      skill: row.verdict === 'too-few' ? undefined : row.skill.trails,
      countingSkill: row.verdict === 'too-few' ? undefined : row.skill.counting,
    })),
  );
}

export const ACCURACY_TABLES = {
  accuracy: scoreTable(({ history }) => history),
  scoreboard: scoreTable(({ scoreboard }) => (scoreboard ? [scoreboard] : [])),
  outcomes: table(outcomeRows, {
    check: CELL,
    from: CELL,
    to: CELL,
    outcome: CELL,
    goal: CELL,
    visits: CELL,
    hits: CELL,
    skill: RANGE,
    countingSkill: RANGE,
    verdict: CELL,
    published: CELL,
    expected: CELL,
    observed: CELL,
    calibrationError: CELL,
  }),
  validation: table(({ accuracy }) => (accuracy.lastForecast ?? accuracy.scoreboard)?.matches ?? [], {
    threshold: CELL,
    journeys: CELL,
    journeysMatched: CELL,
    clusters: CELL,
    clustersMatched: CELL,
  }),
};
