import type { VNode } from 'preact';
import type { Change } from '../../contract/report/index.js';
import { changeSentence, comparisonSentence, hasRisen, isWelcome } from '../changes.js';
import { ContestRow } from '../charts/bars.js';
import { useReport } from '../context.js';
import { compact, date } from '../format.js';
import { Words } from '../parts.js';

/** The evidence that nothing changed: the last whole day beside those that it was compared with. */
function SameWeekdays(): VNode {
  const { days, changes } = useReport().report.insights;
  const shown = days
    .toReversed()
    .filter(({ day }) => date(day, 'weekday') === date(changes.day!, 'weekday'))
    .slice(0, changes.weeksCompared + 1);
  const busiest = Math.max(1, ...shown.map(({ sessions }) => sessions));
  return (
    <div class="contest small">
      <h4>Visits on {date(changes.day!, 'weekday')}s</h4>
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
  const rose = hasRisen(change);
  const tone = change.isRelabelled ? 'warn' : isWelcome(change) ? 'good' : 'bad';
  return (
    <li>
      <span class={`token ${tone}`} role="img" aria-label={rose ? 'Up' : 'Down'}>
        {rose ? '↑' : '↓'}
      </span>
      <Words sentence={changeSentence(change)} />
    </li>
  );
}

export function WhatChanged(): VNode {
  const { data, insights } = useReport().report;
  const { changes } = insights;
  return (
    <>
      <p class="muted">{comparisonSentence(changes, data.known)}</p>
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
