import type { VNode } from 'preact';
import { contrastSentence, onePageSentence, sharpestContrasts } from '../arrivals.js';
import { dailyPoints, LineChart } from '../charts/line.js';
import { useReport, useTable } from '../context.js';
import { editAction, editReason, EDITS_SHOWN, noEditsSentence } from '../edits.js';
import { compact, count, date, plural } from '../format.js';
import { About, Arrow, Card, Count, Expected, Stat, Words } from '../parts.js';
import { HEADINGS, noticesOf } from '../summary.js';
import { trustSentence } from '../verdict.js';
import { WhatChanged } from './changes.js';
import { GoalHeadline } from './goals.js';

/** The part of the report that holds the evidence for each kind of edit. */
const EVIDENCE = { leak: 'goals', mend: 'lost', redirect: 'lost', link: 'links' };

function Traffic(): VNode {
  const { report, isEarly } = useReport();
  const { data, insights, forecast } = report;
  const lastDay = insights.days.at(-1);
  const views = isEarly ? undefined : forecast.views;
  const daily = dailyPoints(insights.days, ({ sessions }) => sessions);
  return (
    <div class="card">
      <dl class="stats">
        <Stat
          label="Visits"
          value={<Count of={data.sessions} visits={{}} />}
          note={
            <>
              <Count of={data.multiPageSessions} visits={{ did: 'went-on' }} /> saw several pages
            </>
          }
        />
        {lastDay ? (
          <Stat
            label={date(lastDay.day, 'day')}
            value={<Count of={lastDay.sessions} visits={{ from: lastDay.day, to: lastDay.day }} />}
            note={`visits, with ${plural(lastDay.views, 'page view')}`}
          />
        ) : (
          <Stat label="Page views" value={count(data.views)} note={`of ${plural(data.pages, 'page')}`} />
        )}
        {views && <Expected label="Views expected" from={views.from} span="day" range={views.total.day} />}
        {views && report.goals.length === 0 && (
          <Expected label="Views expected" from={views.from} span="week" range={views.total.week} />
        )}
      </dl>
      {insights.days.length > 2 && (
        <LineChart
          description={`Visits on each of ${insights.days.length} whole days`}
          labels={daily.labels}
          series={[{ name: 'Visits', values: daily.values }]}
          format={compact}
          height={84}
          caption="Visits a day"
        />
      )}
    </div>
  );
}

function Edits(): VNode {
  const { report } = useReport();
  const source = useTable('edits');
  const list = (first: number, end?: number): VNode => (
    <ol class="items">
      {source.rows.slice(first, end).map((edit, index) => (
        <About source={source} row={edit}>
          <li>
            <a
              class="token"
              href={`#${EVIDENCE[edit.kind]}`}
              aria-label={`Evidence for edit ${first + index + 1}`}
            >
              {first + index + 1}
            </a>
            <div>
              <Words sentence={editAction(edit)} />
              <p class="muted small">
                <Words sentence={editReason(edit)} />
              </p>
            </div>
          </li>
        </About>
      ))}
    </ol>
  );
  return (
    <Card title={HEADINGS.edits} source={source}>
      {source.rows.length === 0 ? (
        <p class="muted">
          <Words sentence={noEditsSentence(report)} />
        </p>
      ) : (
        list(0, EDITS_SHOWN)
      )}
      {source.rows.length > EDITS_SHOWN && (
        <details>
          <summary>{count(source.rows.length - EDITS_SHOWN)} more</summary>
          {list(EDITS_SHOWN)}
        </details>
      )}
    </Card>
  );
}

function WhoStays(): VNode {
  const { report } = useReport();
  const sources = { entries: useTable('entries'), sources: useTable('sources') };
  const contrasts = sharpestContrasts(report);
  return (
    <Card title={HEADINGS.arrivals}>
      <p class="muted">
        {onePageSentence(report)} {contrasts.length === 0 && 'No entry or source stands out.'}
      </p>
      <ul class="items">
        {contrasts.map((contrast) => (
          <About source={sources[contrast.table]} row={contrast.row}>
            <li>
              <Arrow
                isUp={contrast.row.verdict === 'keeps'}
                tone={contrast.row.verdict === 'keeps' ? 'good' : 'bad'}
              />
              <Words sentence={contrastSentence(contrast)} />
            </li>
          </About>
        ))}
      </ul>
    </Card>
  );
}

function Trust(): VNode {
  const { report, isEarly } = useReport();
  return (
    <p class={isEarly ? 'notice' : 'muted small'}>
      {trustSentence(report)} {!isEarly && <a href="#trust">How far to trust it</a>}
    </p>
  );
}

export function Summary(): VNode {
  const { report, isEarly } = useReport();
  const changes = useTable('changes');
  return (
    <>
      {noticesOf(report).map((warning) => (
        <p class="notice warn">{warning}</p>
      ))}
      {isEarly && <Trust />}
      <div class="columns">
        {report.goals.length > 0 && <GoalHeadline goal={report.goals[0]} />}
        <Traffic />
      </div>
      <div class="headlines">
        <Card title={HEADINGS.changes} source={changes}>
          <WhatChanged />
        </Card>
        <Edits />
        {report.insights.arrivals.entries.length > 0 && <WhoStays />}
      </div>
      {!isEarly && <Trust />}
    </>
  );
}
