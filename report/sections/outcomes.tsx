import type { VNode } from 'preact';
import type { Scoreboard } from '../../contract/report/index.js';
import { ContestRow } from '../charts/bars.js';
import { useReport, useTable } from '../context.js';
import { dateRange, percent, plural } from '../format.js';
import { Card } from '../parts.js';
import type { RowOf } from '../tables/index.js';
import { outcomeRecord, outcomeStandInSentence } from '../verdict.js';
import { VerdictBadge } from './verdict-badge.js';

/** A forecast that does worse than knowing nothing has a skill below zero. */
const signed = (skill: number): string =>
  skill <= -0.0005 ? `−${percent(-skill)}` : percent(Math.abs(skill));

function Outcome({ row }: { row: RowOf<'outcomes'> }): VNode {
  const { goal, verdict, skill, countingSkill, hits } = row;
  const record = outcomeRecord(useReport().report, goal);
  const question =
    goal === undefined ? (
      'Will the visit end here?'
    ) : (
      <>
        Will it reach “<bdi>{goal}</bdi>”?
      </>
    );
  if (verdict === 'too-few' || !skill || !countingSkill) {
    return (
      <div class="stack">
        <h4 class="task">
          {question} <span class="badge">Too early to say</span>
        </h4>
        <p class="muted small">
          {plural(hits, 'later visit')} {goal === undefined ? 'ended' : 'reached it'}, which is too few to
          judge the chances by. {record}
        </p>
      </div>
    );
  }
  const highest = Math.max(skill.high, countingSkill.high, 0.1);
  return (
    <div class="stack">
      <h4 class="task">
        {question} <VerdictBadge verdict={verdict} />
      </h4>
      <div class="contest">
        <ContestRow name="Trailcast" share={skill.value / highest} figure={signed(skill.value)} leads />
        <ContestRow
          name="Counting"
          share={countingSkill.value / highest}
          figure={signed(countingSkill.value)}
        />
      </div>
      <p class="muted small">
        Its chances averaged {percent(row.expected)}, and it happened {percent(row.observed)} of the time.{' '}
        {goal !== undefined && `This rests on ${plural(hits, 'conversion')}. `}
        {record}
      </p>
    </div>
  );
}

/** How well the chances of leaving and of each goal did on this run's holdout. */
export function OutcomesCard({ board }: { board: Scoreboard }): VNode | null {
  const { report } = useReport();
  const source = useTable('outcomes', { check: 'holdout' });
  if (source.rows.length === 0) return null;
  const standIn = outcomeStandInSentence(report);
  return (
    <Card
      title="Who will leave, and who will convert"
      source={source}
      about={`On each page of the later visits (${dateRange(board.from, board.to, report.site.timeZone)}), Trailcast gave these chances from the visit so far. The score is how much of the uncertainty that removed: 0% is no better than giving everybody the site’s average, and 100% is never being in doubt or wrong. Counting uses each page’s own rate.`}
    >
      {standIn && <p class="notice warn">{standIn}</p>}
      <div class="columns apart">
        {source.rows.map((row) => (
          <Outcome row={row} />
        ))}
      </div>
    </Card>
  );
}
