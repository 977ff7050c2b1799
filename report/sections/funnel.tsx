import type { VNode } from 'preact';
import { eventOf } from '../../contract/goal.js';
import type { FunnelStep, GoalReport } from '../../contract/report/index.js';
import { Bar } from '../charts/bars.js';
import { useReport, useTable } from '../context.js';
import { count, percent } from '../format.js';
import { ASSOCIATION, leakSentence, noLeakSentence, stepSentence } from '../goals.js';
import { clipped } from '../names.js';
import { About, Card, Count, Pair, Words } from '../parts.js';
import { say, type Sentence } from '../sentence.js';
import { Table } from '../table.js';

function StepName({ step }: { step: string }): VNode {
  const event = eventOf(step);
  return event === undefined ? <Words sentence={stepSentence(step)} /> : <bdi>Event: {clipped(event)}</bdi>;
}

function whereTheyWent({ lost, left, wentTo }: FunnelStep): Sentence {
  const others = lost - left - wentTo.reduce((total, { visits }) => total + visits, 0);
  const parts: Sentence[] = [
    ...(left > 0 ? [[`${count(left)} left the site`]] : []),
    ...wentTo.map(({ page, visits }) => say`${count(visits)} to ${{ page }}`),
    ...(others > 0 ? [[`${count(others)} elsewhere`]] : []),
  ];
  return parts.flatMap((part, index) => (index > 0 ? [' · ', ...part] : part));
}

export function Funnel({ goal }: { goal: GoalReport }): VNode {
  const source = useTable('funnel', { goal: goal.name });
  const { rows } = source;
  const widest = Math.max(...rows.map(({ visits }) => visits));
  const origin = goal.steps ? 'The steps are yours.' : 'The steps that converting visits have in common.';
  return (
    <Card
      title="The way to it"
      source={source}
      about={`${origin} A visit counts at each one it took, and is lost where it took no later one.`}
    >
      <Table
        source={source}
        shown={rows.length}
        columns={[
          {
            heading: 'Step, and where the lost went',
            cell: (row) => (
              <>
                <Bar share={row.visits / widest}>
                  <StepName step={row.step} />
                </Bar>
                {row.lost > 0 && (
                  <p class="detail muted small">
                    <Words sentence={whereTheyWent(row)} />
                  </p>
                )}
              </>
            ),
          },
          { heading: 'Visits', cell: ({ visits }) => <Count of={visits} /> },
          {
            heading: 'Lost',
            cell: ({ step, lost, visits }) =>
              lost > 0 && (
                <Pair
                  main={percent(lost / visits)}
                  under={<Count of={lost} visits={{ funnel: goal.name, did: 'lost', at: [step] }} />}
                />
              ),
          },
        ]}
      />
    </Card>
  );
}

export function Leaks({ goal }: { goal: GoalReport }): VNode {
  const { report } = useReport();
  const source = useTable('leaks', { goal: goal.name });
  const leaks = source.rows;
  return (
    <Card
      title="Where the chance falls most"
      source={source}
      about={leaks.length > 0 && `By the conversions at stake. ${ASSOCIATION}`}
    >
      {leaks.length === 0 ? (
        <p class="muted">
          <Words sentence={noLeakSentence(report, goal)} />
        </p>
      ) : (
        <ol class="items">
          {leaks.map((leak, index) => (
            <About source={source} row={leak}>
              <li>
                <span class="token warn">{index + 1}</span>
                <Words sentence={leakSentence(leak)} />
              </li>
            </About>
          ))}
        </ol>
      )}
    </Card>
  );
}
