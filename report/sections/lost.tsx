import type { ComponentChildren, VNode } from 'preact';
import type { VisitFilter } from '../../contract/filter.js';
import type { Report } from '../../contract/report/index.js';
import { Bar } from '../charts/bars.js';
import { type Source, useReport, useTable } from '../context.js';
import { count, date, listOf, percent, plural } from '../format.js';
import { Card, Count, Empty, PageName, Pair } from '../parts.js';
import { type Column, Table } from '../table.js';
import type { RowOf } from '../tables/index.js';

const ROWS_SHOWN = 5;

interface TroubleProps<Row> {
  title: string;
  about: string;
  source: Source<Row>;
  heading: string;
  name: (row: Row) => ComponentChildren;
  detail?: (row: Row) => ComponentChildren;
  figure?: Column<Row>;
}

function Trouble<Row extends { sessions: number }>(props: TroubleProps<Row>): VNode {
  const { title, about, source, heading, name, detail } = props;
  const { figure = { heading: 'Visits', cell: ({ sessions }: Row) => <Count of={sessions} /> } } = props;
  const cell = (row: Row): VNode => (
    <>
      <Bar share={row.sessions / source.rows[0].sessions}>{name(row)}</Bar>
      {detail && <p class="detail muted small">{detail(row)}</p>}
    </>
  );
  return (
    <Card
      title={title}
      about={about}
      source={source}
      kind={`tall-${Math.min(ROWS_SHOWN, source.rows.length)}`}
    >
      <Table source={source} shown={ROWS_SHOWN} columns={[{ heading, cell }, figure]} />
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

function outOf<Row extends { sessions: number; of: number }>(
  heading: string,
  wholeOf: (row: Row) => VisitFilter,
): Column<Row> {
  return {
    heading,
    cell: (row) => (
      <Pair
        main={<Count of={row.sessions} />}
        under={
          <>
            {percent(row.sessions / row.of)} of <Count of={row.of} visits={wholeOf(row)} />
          </>
        }
      />
    ),
  };
}

function BrokenLinks(): VNode {
  return (
    <Trouble
      title="Broken links"
      about="Pages that answer “not found”, and the page that links to each."
      source={useTable('broken-links')}
      heading="Missing page"
      name={({ page }) => <PageName page={page} />}
      detail={({ from, after }) => {
        if (from !== undefined)
          return (
            <>
              Linked from <PageName page={from} />
            </>
          );
        return after === undefined ? (
          'No link to it is known'
        ) : (
          <>
            No link to it is known; mostly asked for after <PageName page={after} />
          </>
        );
      }}
    />
  );
}

function Detours(): VNode {
  const { skimSeconds } = useReport().report.insights;
  return (
    <Trouble
      title="Detours"
      about={`Visitors hurried through two or more pages, at most ${skimSeconds} seconds each, to get from one page to another.`}
      source={useTable('detours')}
      heading="From and to"
      name={({ from, to }) => step(from, '→', to)}
      detail={({ sessions, via, viaSessions, linked }) => (
        <>
          {viaSessions === sessions ? 'All' : viaSessions ? `${count(viaSessions)} of them` : 'Most often'}{' '}
          via{' '}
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
  );
}

function TurningBack(): VNode {
  const { skimSeconds } = useReport().report.insights;
  return (
    <Trouble
      title="Back and forth"
      about={`Visitors opened the second page and were back within ${skimSeconds} seconds, or went to and fro. That is fine where they browse a list.`}
      source={useTable('back-and-forth')}
      heading="Between"
      name={({ from, to }) => step(from, '⇄', to)}
      figure={outOf<RowOf<'back-and-forth'>>('Turned back', ({ from, to }) => ({
        did: 'route',
        at: [from, to],
      }))}
    />
  );
}

function DeadEnds(): VNode {
  return (
    <Trouble
      title="Dead ends"
      about="Visitors who click through to these pages leave far more often than elsewhere. That is fine where the page gives what they came for."
      source={useTable('dead-ends')}
      heading="Page"
      name={({ page }) => <PageName page={page} />}
      figure={outOf<RowOf<'dead-ends'>>('Left here', ({ page }) => ({ did: 'clicked-to', at: [page] }))}
    />
  );
}

function Unreached(): VNode {
  return (
    <Trouble
      title="Pages nobody reaches"
      about="They are on the site, but no visit saw them. First come those whose link most visits passed by."
      source={useTable('unreached')}
      heading="Page"
      name={({ page }) => <PageName page={page} isUnvisited />}
      detail={({ from }) =>
        from === undefined ? (
          'No link to it is known'
        ) : (
          <>
            Linked from <PageName page={from} />
          </>
        )
      }
      figure={{ heading: 'Passed by', cell: ({ sessions }) => <Count of={sessions} /> }}
    />
  );
}

/** What is known of broken links, which is little where no crawl followed them. */
function linkCheckSentence({ data: { crawl }, site, insights }: Report): string | undefined {
  const isClear = insights.brokenLinks.total === 0;
  if (crawl?.shells)
    return `${isClear ? 'No broken link is on record. ' : ''}On the pages that JavaScript draws, only the links that visitors followed were checked, and pages that nobody reaches cannot be told.`;
  if (!crawl || crawl.linkedPages === 0)
    return `${isClear ? 'No visit to a missing page is on record, but t' : 'T'}he site’s links were not checked: that takes a crawl, and none has succeeded.`;
  const day = date(crawl.takenAt, 'medium', site.timeZone);
  return isClear
    ? `No broken link shows in the visits, nor in the ${plural(crawl.pages, 'page')} read on ${day}.`
    : undefined;
}

export function Lost(): VNode {
  const { report, isEarly } = useReport();
  const { detours, backAndForth, deadEnds, brokenLinks, unreached } = report.insights;
  const judged = [
    { noun: 'hurried detours', list: detours, card: <Detours /> },
    { noun: 'back-and-forth', list: backAndForth, card: <TurningBack /> },
    { noun: 'dead ends', list: deadEnds, card: <DeadEnds /> },
  ].filter(() => !isEarly);
  const found = [{ list: brokenLinks, card: <BrokenLinks /> }, ...judged]
    .filter(({ list }) => list.total > 0)
    .sort((a, b) => b.list.top[0].sessions - a.list.top[0].sessions)
    .map(({ card }) => card);
  if (!isEarly && unreached?.total) found.push(<Unreached />);
  const clear = judged.filter(({ list }) => list.total === 0).map(({ noun }) => noun);
  const remarks = [
    clear.length > 0 && `Nothing stands out for ${listOf(clear, 'disjunction')}.`,
    linkCheckSentence(report),
    isEarly && 'Other trouble spots will show once there are more visits.',
    !isEarly && !unreached && 'Finding pages that nobody reaches takes a crawl or a pages file.',
  ].filter(Boolean);
  return (
    <>
      {found.length > 0 && <div class="columns troubles">{found}</div>}
      {remarks.length > 0 && <Empty>{remarks.join(' ')}</Empty>}
    </>
  );
}
