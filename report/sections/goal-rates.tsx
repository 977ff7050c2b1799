import type { VNode } from 'preact';
import type { Breakdown, ConversionRate, GoalReport } from '../../contract/report/index.js';
import { Meter } from '../charts/bars.js';
import { between, capitalised, count, percent } from '../format.js';
import { clipped } from '../names.js';
import { Card, PageName, Pair, Table } from '../parts.js';

const BREAKDOWNS: [Breakdown, string][] = [
  ['channel', 'Channel'],
  ['campaign', 'Campaign'],
  ['source', 'Source'],
  ['entry', 'Entry page'],
  ['device', 'Device'],
  ['group', 'Group'],
];
const ROWS_SHOWN = 5;

function Rates({ by, title, rows }: { by: Breakdown; title: string; rows: ConversionRate[] }): VNode {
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
      table="goal-rates"
      about={by === 'group' && 'Groups hold only visits of two or more pages, so their rates run higher.'}
    >
      <Table
        rows={rows}
        shown={ROWS_SHOWN}
        columns={[
          { heading: title, cell: name },
          {
            heading: 'Converted',
            cell: ({ reached, visits }) => <Pair main={count(reached)} under={`of ${count(visits)}`} />,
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
        <Rates by={by} title={title} rows={goal.rates[by]!} />
      ))}
    </div>
  );
}
