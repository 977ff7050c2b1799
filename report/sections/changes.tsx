import type { VNode } from 'preact';
import type { Change } from '../../contract/report/index.js';
import { changeSentence, comparisonSentence } from '../changes.js';
import { ContestRow } from '../charts/bars.js';
import { useReport } from '../context.js';
import { compact, date } from '../format.js';
import { Words } from '../parts.js';

/** The evidence that nothing changed: the last whole day beside those that it was compared with. */
function SameWeekdays(): VNode {
  const { days, changes } = useReport().report.insights;
  const shown = days
    .toReversed()
    .filter(({ sessions }, ago) => ago === 0 || (ago % 7 === 0 && sessions > 0))
    .slice(0, changes.weeksCompared + 1);
  const busiest = Math.max(...shown.map(({ sessions }) => sessions));
  return (
    <div class="contest small">
      <h4>Visits</h4>
      {shown.map(({ day, sessions }, week) => (
        <ContestRow
          name={date(day, 'short')}
          share={sessions / busiest}
          figure={compact(sessions)}
          leads={week === 0}
        />
      ))}
    </div>
  );
}

function ChangeItem({ change }: { change: Change }): VNode {
  const rose = change.sessions > change.usual;
  const isWelcome = rose !== (change.kind === 'broken' || change.kind === 'exits');
  return (
    <li>
      <span class={`token ${isWelcome ? 'good' : 'bad'}`} role="img" aria-label={rose ? 'Up' : 'Down'}>
        {rose ? '↑' : '↓'}
      </span>
      <Words sentence={changeSentence(change)} />
    </li>
  );
}

export function WhatChanged(): VNode {
  const { changes } = useReport().report.insights;
  return (
    <>
      <p class="muted">{comparisonSentence(changes)}</p>
      {changes.found.length === 0 && changes.weeksCompared > 0 && <SameWeekdays />}
      {changes.found.length > 0 && (
        <ul class="items">
          {changes.found.map((change) => (
            <ChangeItem change={change} />
          ))}
        </ul>
      )}
    </>
  );
}
