import type { VNode } from 'preact';
import type { Breakdown, ConversionRate, GoalReport } from '../../contract/report/index.js';
import { Meter } from '../charts/bars.js';
import { useTable } from '../context.js';
import { between, capitalised, percent } from '../format.js';
import { clipped } from '../names.js';
import { Card, Count, PageName, Pair } from '../parts.js';
import { Table } from '../table.js';

const BREAKDOWNS: [Breakdown, string][] = [
  ['channel', 'Channel'],
  ['campaign', 'Campaign'],
  ['source', 'Source'],
  ['entry', 'Entry page'],
  ['device', 'Device'],
  ['group', 'Group'],
];
const ROWS_SHOWN = 5;

function Rates({ goal, by, title }: { goal: string; by: Breakdown; title: string }): VNode {
  const source = useTable('goal-rates', { goal, by });
  const { rows } = source;
  // The wide interval of a handful of visits must not flatten the other bars.
  const highest =
    Math.max(...rows.slice(0, ROWS_SHOWN).map(({ rate }) => Math.min(rate.high, 2 * rate.value))) || 1;
  const scaled = (share: number): number => Math.min(1, share / highest);
  const name = ({ name: text, rate }: ConversionRate) => (
    <>
      {by === 'entry' ? (
        <PageName page={text} />
      ) : (
        <bdi>{by === 'channel' || by === 'device' ? capitalised(text) : clipped(text)}</bdi>
      )}
      <Meter share={scaled(rate.value)} range={{ low: scaled(rate.low), high: scaled(rate.high) }} />
    </>
  );
  return (
    <Card
      title={`By ${title.toLowerCase()}`}
      source={source}
      about={by === 'group' && 'Groups hold only visits of two or more pages, so their rates run higher.'}
    >
      <Table
        source={source}
        shown={ROWS_SHOWN}
        columns={[
          { heading: title, cell: name },
          {
            heading: 'Converted',
            cell: (row) => (
              <Pair
                main={<Count of={row.reached} visits={{ ...source.visitsOf?.(row), goal }} />}
                under={
                  <>
                    of <Count of={row.visits} />
                  </>
                }
              />
            ),
          },
          {
            heading: 'Rate',
            cell: ({ rate }) => <Pair main={percent(rate.value)} under={between(rate, percent)} />,
          },
        ]}
      />
    </Card>
  );
}

export function GoalRates({ goal }: { goal: GoalReport }): VNode {
  const breakdowns = BREAKDOWNS.filter(([by]) => (goal.rates[by]?.length ?? 0) > 1);
  return (
    <div class="columns">
      {breakdowns.map(([by, title]) => (
        <Rates goal={goal.name} by={by} title={title} />
      ))}
    </div>
  );
}
