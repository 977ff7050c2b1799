import type { VNode } from 'preact';
import type { ForecastCheck, Scoreboard } from '../../contract/report/index.js';
import { Meter } from '../charts/bars.js';
import { LineChart } from '../charts/line.js';
import { type Source, useReport, useTable } from '../context.js';
import { between, count, date, dateRange, percent, plural } from '../format.js';
import { Card, Empty, Pair, Stat } from '../parts.js';
import { type Column, Table } from '../table.js';
import type { RowOf } from '../tables/index.js';
import {
  contestOf,
  FEWEST_SCORED,
  FORECASTER_NAMES,
  recordSentence,
  standInSentence,
  type Task,
  TASKS,
} from '../verdict.js';
import { OutcomesCard } from './outcomes.js';

import { VerdictBadge } from './verdict-badge.js';

const TASK_NAMES: Record<Task, string> = {
  nextPage: 'Next page named correctly',
  journeys: 'Visits matched by the journeys',
};

type Score = RowOf<'scoreboard'>;

function scoreColumns({ rows }: Source<Score>, heading: string): Column<Score>[] {
  const highest = Math.max(...rows.map(({ high }) => high));
  const name = (row: Score): VNode => {
    const { value, low, high } = row;
    return (
      <>
        {FORECASTER_NAMES[row.forecaster]}
        <Meter
          share={value / highest}
          range={{ low: low / highest, high: high / highest }}
          tone={row === rows[0] ? 'mark' : 'neutral'}
        />
      </>
    );
  };
  return [
    { heading: 'Forecast by', cell: name },
    {
      heading,
      cell: (row) => <Pair main={percent(row.value)} under={between(row, percent)} />,
    },
  ];
}

function HoldoutCard({ board }: { board: Scoreboard }): VNode {
  const { report } = useReport();
  const { site } = report;
  const { verdict } = board;
  const source = useTable('scoreboard');
  const [nextPage, ranking, journeys] = [
    useTable('scoreboard', { measure: 'hit1' }),
    useTable('scoreboard', { measure: 'mrr' }),
    useTable('scoreboard', { measure: 'explained' }),
  ];
  const [overall] = source.rows;

  const standIn = standInSentence(report);
  const score = (value: number): string => value.toFixed(3);
  const held = (label: string, held: number, checked: number): VNode | false =>
    checked > 0 && (
      <Stat
        label={label}
        value={percent(held / checked)}
        note={`${count(held)} of ${count(checked)}; the aim is 80%`}
      />
    );
  return (
    <Card
      title="The latest trial"
      source={source}
      about={`Each forecast learned from the earlier visits only, and was scored on ${plural(board.sessions, 'later visit')} with ${plural(board.clicks, 'click')} (${dateRange(board.from, board.to, site.timeZone)}). Ranges are 95% intervals.`}
    >
      {standIn && <p class="notice warn">{standIn}</p>}
      <div class="columns apart">
        <div class="stack">
          <h4 class="task">
            Which page comes next <VerdictBadge verdict={verdict.nextPage} />
          </h4>
          <Table
            source={nextPage}
            columns={[
              ...scoreColumns(nextPage, 'First guess right'),
              {
                heading: 'Rank score',
                cell: (row) => {
                  const mrr = ranking.rows[nextPage.rows.indexOf(row)];
                  return <Pair main={score(mrr.value)} under={between(mrr, score)} />;
                },
              },
            ]}
          />
          <p class="muted small">
            The verdict goes by the rank score: 1 where the first guess is right, ½ for the second, ⅓ for the
            third, and so on.
          </p>
        </div>
        {board.journeyCount > 0 && (
          <div class="stack">
            {' '}
            <h4 class="task">
              {' '}
              Whole journeys <VerdictBadge verdict={verdict.journeys} />
            </h4>
            <Table source={journeys} columns={scoreColumns(journeys, 'Visits matched')} />
            <p class="muted small">
              A visit is matched when it has most of its pages in common, in order, with one of the first{' '}
              {plural(board.journeyCount, 'journey')}.{' '}
            </p>{' '}
          </div>
        )}
      </div>
      <dl class="stats ruled">
        {held('Journey ranges that held', overall.journeyRangesHeld, overall.journeyRanges)}
        {held('Page view ranges that held', overall.viewRangesHeld, overall.viewRanges)}
        <Stat
          label="Stated chances are off by"
          value={`${(100 * overall.calibrationError).toFixed(1)} points`}
          note="on average, out of 100"
        />
      </dl>
    </Card>
  );
}

function History({ checks, task }: { checks: ForecastCheck[]; task: Task }): VNode {
  const { timeZone } = useReport().report.site;
  const contests = checks.map((check) => contestOf(check, task));
  const record = recordSentence(
    checks.map(({ verdict }) => verdict[task]),
    'published forecast',
  );
  return (
    <Card
      title={`${TASK_NAMES[task]}, over time`}
      about={record}
      source={{ name: 'accuracy', where: { measure: task === 'nextPage' ? 'hit1' : 'explained' } }}
    >
      <LineChart
        description={record}
        labels={checks.map(({ publishedAt }) => date(publishedAt, 'short', timeZone))}
        series={[
          { name: 'Forecast', values: contests.map(({ ours }) => ours) },
          { name: 'Counting', values: contests.map(({ counting }) => counting) },
        ]}
        format={percent}
      />
    </Card>
  );
}

export function AccuracyCards(): VNode {
  const { report, isEarly } = useReport();
  const { scoreboard, history } = report.accuracy;
  const checks = history.filter(({ sessions }) => sessions >= FEWEST_SCORED);
  const isScored = !isEarly && scoreboard;
  return (
    <>
      {checks.length > 1 && (
        <div class="columns">
          {TASKS.map((task) => (
            <History checks={checks} task={task} />
          ))}
        </div>
      )}
      {isScored ? (
        <HoldoutCard board={scoreboard} />
      ) : (
        <Empty>There are too few visits to put the forecast on trial.</Empty>
      )}
      {isScored && <OutcomesCard board={scoreboard} />}
      {isScored && checks.length < 2 && (
        <Empty>
          Accuracy over time will show once two nightly forecasts have each been checked on {FEWEST_SCORED}{' '}
          later visits.
        </Empty>
      )}
    </>
  );
}
