import type { VNode } from 'preact';
import type { Change } from '../../contract/report/index.js';
import { changeSentence, comparisonSentence, hasRisen, isWelcome } from '../changes.js';
import { ContestRow } from '../charts/bars.js';
import { useReport, useTable } from '../context.js';
import { compact, date } from '../format.js';
import { About, Arrow, Words } from '../parts.js';
import { visitCount } from '../sentence.js';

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
  const canFollow = useReport().visitsHref({}) !== undefined;
  const counted = change.counted.sessions;
  const rose = hasRisen(change);
  const tone = change.isRelabelled ? 'warn' : isWelcome(change) ? 'good' : 'bad';
  return (
    <li>
      <Arrow isUp={rose} tone={tone} />
      <div>
        <Words sentence={changeSentence(change)} />{' '}
        {counted > 0 && canFollow && (
          <span class="muted together">
            (<Words sentence={visitCount(counted)} />)
          </span>
        )}
      </div>
    </li>
  );
}

export function WhatChanged(): VNode {
  const { report } = useReport();
  const { changes } = report.insights;
  const source = useTable('changes');
  return (
    <>
      <p class="muted">{comparisonSentence(report)}</p>
      {changes.found.length === 0 && changes.weeksCompared > 0 && <SameWeekdays />}
      {changes.found.length > 0 && (
        <ul class="items">
          {source.rows.map((row, index) => (
            <About source={source} row={row}>
              <ChangeItem change={changes.found[index]} />
            </About>
          ))}
        </ul>
      )}
    </>
  );
}
