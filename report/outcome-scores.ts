import type { Report, Scoreboard } from '../contract/report/index.js';
import type { DataTable } from './tables.js';

const COLUMNS =
  `check from to outcome goal visits hits skill skillLow skillHigh countingSkill countingSkillLow
  countingSkillHigh verdict published expected observed calibrationError`.split(/\s+/);

function rowsOf(check: 'holdout' | 'nightly', { from, to, outcomes = [] }: Scoreboard): DataTable['rows'] {
  return outcomes.map(({ skill: { trails, counting }, ...row }) => ({
    check,
    from,
    to,
    outcome: row.goal === undefined ? 'leave' : 'goal',
    ...row,
    ...(row.verdict !== 'too-few' && {
      skill: trails.value,
      skillLow: trails.low,
      skillHigh: trails.high,
      countingSkill: counting.value,
      countingSkillLow: counting.low,
      countingSkillHigh: counting.high,
    }),
  }));
}

/** The outcome forecast's scores: this run's holdout, and then each past forecast's check, oldest first. */
export function outcomeScoresTable({ accuracy: { scoreboard, history } }: Report): DataTable {
  const rows = [
    ...(scoreboard ? rowsOf('holdout', scoreboard) : []),
    ...history.flatMap((check) => rowsOf('nightly', check)),
  ];
  return { columns: COLUMNS, rows };
}
