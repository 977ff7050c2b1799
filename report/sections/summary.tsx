import type { VNode } from 'preact';
import type { Scoreboard } from '../../contract/report/index.js';
import { ContestRow, Meter } from '../charts/bars.js';
import { LineChart } from '../charts/line.js';
import { useReport } from '../context.js';
import { bestEdits } from '../edits.js';
import { between, compact, count, date, percent, plural, roughly } from '../format.js';
import { Card, Stat, Words } from '../parts.js';
import { HEADINGS, NO_EDITS, shortageSentence } from '../summary.js';
import { contestOf, headlineBoard, standInSentence, type Task, TASKS, verdictSentence } from '../verdict.js';
import { WhatChanged } from './changes.js';
import { GoalHeadline } from './goals.js';

export const TASK_NAMES: Record<Task, string> = {
  nextPage: 'Next page named correctly',
  journeys: 'Visits matched by the journeys',
};

function Traffic(): VNode {
  const { report, isEarly } = useReport();
  const { data, insights, forecast } = report;
  const lastDay = insights.days.at(-1);
  const views = isEarly ? undefined : forecast.views?.total;
  return (
    <div class="card">
      <dl class="stats">
        <Stat
          label="Visits"
          value={count(data.sessions)}
          note={`${count(data.multiPageSessions)} saw several pages`}
        />
        {lastDay ? (
          <Stat
            label={`Visits on ${date(lastDay.day, 'day')}`}
            value={count(lastDay.sessions)}
            note={plural(lastDay.views, 'page view')}
          />
        ) : (
          <Stat label="Page views" value={count(data.views)} note={`of ${plural(data.pages, 'page')}`} />
        )}
        {views && (
          <Stat
            label={report.goals.length > 0 ? 'Views expected' : 'Views expected, next day'}
            value={roughly(views.day.expected)}
            note={`${report.goals.length > 0 ? 'next day, ' : ''}likely ${between(views.day)}`}
          />
        )}
        {views && report.goals.length === 0 && (
          <Stat
            label="Views expected, next week"
            value={roughly(views.week.expected)}
            note={`likely ${between(views.week)}`}
          />
        )}
      </dl>
      {insights.days.length > 2 && (
        <LineChart
          description={`Visits on each of the last ${insights.days.length} whole days`}
          labels={insights.days.map(({ day }) => date(day, 'short'))}
          series={[{ name: 'Visits', values: insights.days.map(({ sessions }) => sessions) }]}
          format={compact}
          height={84}
          caption="Visits a day"
        />
      )}
    </div>
  );
}

function Contest({ board, task }: { board: Scoreboard; task: Task }): VNode {
  const { ours, counting } = contestOf(board, task);
  const longest = Math.max(ours, counting);
  return (
    <div class="contest small">
      <h4>{TASK_NAMES[task]}</h4>
      <ContestRow name="Forecast" share={ours / longest} figure={percent(ours)} leads />
      <ContestRow name="Counting" share={counting / longest} figure={percent(counting)} />
    </div>
  );
}

export function Summary(): VNode {
  const { report, isEarly } = useReport();

  const board = headlineBoard(report);
  const standIn = board && standInSentence(report);
  const edits = bestEdits(report);
  return (
    <>
      {report.data.warnings.map((warning) => (
        <p class="notice warn">{warning}</p>
      ))}
      <div class="columns">
        {report.goals.length > 0 && <GoalHeadline goal={report.goals[0]} />}
        <Traffic />
      </div>
      <div class="headlines">
        <Card title={HEADINGS.accuracy}>
          <p>{isEarly ? shortageSentence(report) : verdictSentence(report)}</p>
          {isEarly && (
            <Meter
              share={
                report.data.multiPageSessions / (report.data.multiPageSessions + report.data.sessionsNeeded)
              }
            />
          )}
          {board && TASKS.map((task) => <Contest board={board} task={task} />)}
          {standIn && <p class="notice warn">{standIn}</p>}
        </Card>
        <Card title={HEADINGS.changes}>
          <WhatChanged />
        </Card>
        <Card title={HEADINGS.edits}>
          {edits.length === 0 ? (
            <p class="muted">{NO_EDITS}</p>
          ) : (
            <ol class="items">
              {edits.map(({ action, reason, part }, index) => (
                <li>
                  <a class="token" href={`#${part}`} aria-label={`Evidence for edit ${index + 1}`}>
                    {index + 1}
                  </a>
                  <div>
                    <Words sentence={action} />
                    <p class="muted small">{reason}</p>
                  </div>
                </li>
              ))}
            </ol>
          )}
        </Card>
      </div>
    </>
  );
}
