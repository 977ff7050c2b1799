import type { VNode } from 'preact';
import { Bar } from '../charts/bars.js';
import { useReport, useTable } from '../context.js';
import { capitalised, percent } from '../format.js';
import { clipped } from '../names.js';
import { Card, Count, Empty, PageName, Pair } from '../parts.js';
import { Table } from '../table.js';

function ArrivalsCard({
  title,
  heading,
  table,
}: {
  title: string;
  heading: string;
  table: 'entries' | 'sources';
}): VNode | null {
  const source = useTable(table);
  if (source.rows.length < 2) return null;
  return (
    <Card title={title} source={source}>
      <Table
        source={source}
        columns={[
          {
            heading,
            cell: ({ name, sessions, verdict }) => (
              <Bar share={sessions / source.rows[0].sessions}>
                {table === 'entries' ? <PageName page={name} /> : <bdi>{clipped(name)}</bdi>}{' '}
                {verdict && (
                  <span class={verdict === 'keeps' ? 'badge good' : 'badge bad'}>{capitalised(verdict)}</span>
                )}
              </Bar>
            ),
          },
          { heading: 'Visits', cell: ({ sessions }) => <Count of={sessions} /> },
          {
            heading: 'Went on',
            cell: (row) => (
              <Pair
                main={percent(row.wentOn / row.sessions)}
                under={<Count of={row.wentOn} visits={{ ...source.visitsOf?.(row), did: 'went-on' }} />}
              />
            ),
          },
        ]}
      />
    </Card>
  );
}

export function EntriesAndSources(): VNode {
  const { entries, sources } = useReport().report.insights.arrivals;
  if (entries.length < 2 && sources.length < 2)
    return <Empty>There are no entries or sources to compare.</Empty>;
  return (
    <div class="columns">
      <ArrivalsCard title="Entries" heading="Entry page" table="entries" />
      <ArrivalsCard title="Sources" heading="Source" table="sources" />
    </div>
  );
}
