import type { ComponentChildren, VNode } from 'preact';
import type { Ranked } from '../../contract/report/index.js';
import { Bar } from '../charts/bars.js';
import { type TableName, useReport } from '../context.js';
import { count, listOf, percent } from '../format.js';
import { Card, type Column, Empty, PageName, Pair, Table } from '../parts.js';

const ROWS_SHOWN = 5;

interface TroubleProps<Row> {
  title: string;
  about: string;
  table: TableName;
  list: Ranked<Row>;
  heading: string;
  name: (row: Row) => ComponentChildren;
  detail?: (row: Row) => ComponentChildren;
  figure?: Column<Row>;
}

function Trouble<Row extends { sessions: number }>(props: TroubleProps<Row>): VNode {
  const { title, about, table, list, heading, name, detail } = props;
  const { figure = { heading: 'Visits', cell: ({ sessions }: Row) => count(sessions) } } = props;
  const cell = (row: Row): VNode => (
    <>
      <Bar share={row.sessions / list.top[0].sessions}>{name(row)}</Bar>
      {detail && <p class="detail muted small">{detail(row)}</p>}
    </>
  );
  return (
    <Card title={title} about={about} table={table} kind={`tall-${Math.min(ROWS_SHOWN, list.top.length)}`}>
      <Table rows={list.top} total={list.total} shown={ROWS_SHOWN} columns={[{ heading, cell }, figure]} />
    </Card>
  );
}

function step(from: string, sign: string, to: string): VNode {
  return (
    <>
      <PageName page={from} /> <span class="muted">{sign}</span> <PageName page={to} />
    </>
  );
}

const outOf = (heading: string): Column<{ sessions: number; of: number }> => ({
  heading,
  cell: ({ sessions, of }) => (
    <Pair main={count(sessions)} under={`${percent(sessions / of)} of ${count(of)}`} />
  ),
});

export function Lost(): VNode {
  const { report, isEarly } = useReport();
  const { skimSeconds, detours, backAndForth, deadEnds, brokenLinks, unreached } = report.insights;
  const cards = [
    {
      noun: 'broken links',
      list: brokenLinks,
      card: (
        <Trouble
          title="Broken links"
          about="Pages that answer “not found”, and the page that links to each."
          table="broken-links"
          list={brokenLinks}
          heading="Missing page"
          name={({ page }) => <PageName page={page} />}
          detail={({ from }) =>
            from === undefined ? (
              'From another site, a bookmark or a typed address'
            ) : (
              <>
                Linked from <PageName page={from} />
              </>
            )
          }
        />
      ),
    },
    {
      noun: 'hurried detours',
      list: detours,
      card: (
        <Trouble
          title="Detours"
          about={`Visitors hurried through two or more pages, at most ${skimSeconds} seconds each, to get from one page to another.`}
          table="detours"
          list={detours}
          heading="From and to"
          name={({ from, to }) => step(from, '→', to)}
          detail={({ via, linked }) => (
            <>
              Via{' '}
              {via.map((page, index) => (
                <>
                  {index > 0 && ' → '}
                  <PageName page={page} />
                </>
              ))}
              {linked !== undefined && (linked ? ' · a direct link exists' : ' · no direct link')}
            </>
          )}
        />
      ),
    },
    {
      noun: 'back-and-forth',
      list: backAndForth,
      card: (
        <Trouble
          title="Back and forth"
          about={`Visitors opened the second page and were back within ${skimSeconds} seconds, or went to and fro. The link may promise something else.`}
          table="back-and-forth"
          list={backAndForth}
          heading="Between"
          name={({ from, to }) => step(from, '⇄', to)}
          figure={outOf('Turned back')}
        />
      ),
    },
    {
      noun: 'dead ends',
      list: deadEnds,
      card: (
        <Trouble
          title="Dead ends"
          about="Visitors who click through to these pages leave far more often than elsewhere. That is fine where the page finishes a task."
          table="dead-ends"
          list={deadEnds}
          heading="Page"
          name={({ page }) => <PageName page={page} />}
          figure={outOf('Left here')}
        />
      ),
    },
    {
      noun: 'pages that nobody reaches',
      list: unreached,
      card: unreached && (
        <Trouble
          title="Pages nobody reaches"
          about="They are on the site, but no visit saw them. First come those whose link most visits passed by."
          table="unreached"
          list={unreached}
          heading="Page"
          name={({ page }) => <PageName page={page} />}
          detail={({ from }) =>
            from === undefined ? (
              'No link to it is known'
            ) : (
              <>
                Linked from <PageName page={from} />
              </>
            )
          }
          figure={{ heading: 'Passed by', cell: ({ sessions }) => count(sessions) }}
        />
      ),
    },
  ].filter(({ list }) => list && (!isEarly || list === brokenLinks));
  const sessionsOf = (list?: Ranked<{ sessions: number }>): number =>
    list === unreached ? -1 : (list?.top[0].sessions ?? 0);
  const found = cards
    .filter(({ list }) => list?.total)
    .sort((a, b) => sessionsOf(b.list) - sessionsOf(a.list));
  const clear = cards.filter(({ list }) => !list?.total).map(({ noun }) => noun);
  const remarks = [
    clear.length > 0 && `Nothing stands out for ${listOf(clear, 'disjunction')}.`,
    isEarly && 'Other trouble spots will show once there are more visits.',
    !isEarly && !unreached && 'Finding pages that nobody reaches needs a crawl or a pages file.',
  ].filter(Boolean);
  return (
    <>
      {found.length > 0 && <div class="columns troubles">{found.map(({ card }) => card)}</div>}
      {remarks.length > 0 && <Empty>{remarks.join(' ')}</Empty>}
    </>
  );
}
