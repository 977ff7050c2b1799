import type { VNode } from 'preact';
import { FEWEST_TAKERS } from '../../contract/report/forecast.js';
import type { Range } from '../../contract/report/index.js';
import { Bar } from '../charts/bars.js';
import { FlowChart } from '../charts/flow.js';
import { MapChart } from '../charts/map.js';
import { useReport, useTable } from '../context.js';
import { forecastLabels } from '../coverage.js';
import { between, capitalised, count, percent, roughly } from '../format.js';
import { Card, Count, Empty, PageName, PageSequence, Pair } from '../parts.js';
import { type Column, Table } from '../table.js';
import type { RowOf } from '../tables/index.js';

const MOST_JOURNEYS = 100;

function Journeys({ table, title }: { table: 'journeys' | 'section-journeys'; title: string }): VNode | null {
  const { report, isEarly } = useReport();
  const source = useTable(table);
  if (source.rows.length === 0)
    return table === 'journeys' ? (
      <Empty>No route from page to page has been taken by {FEWEST_TAKERS} visits.</Empty>
    ) : null;
  const columns: Column<RowOf<'journeys'>>[] = [
    { heading: 'Route', cell: ({ pages }) => <PageSequence pages={pages} /> },
  ];
  if (!report.isOlder) columns.push({ heading: 'Took it', cell: ({ visits = 0 }) => <Count of={visits} /> });
  if (!isEarly)
    columns.push({
      heading: report.forecast.sharesAreOfLikeVisits ? 'Visits like it' : 'Will take it',
      cell: ({ share }) => <Pair main={percent(share.expected)} under={between(share, percent)} />,
    });
  const about = isEarly
    ? 'Too few visits have come to say how common these will be.'
    : 'The share is of coming visits of two or more pages. A visit may take several routes.';
  return (
    <Card title={isEarly ? `${title} so far` : `Likely ${title.toLowerCase()}`} source={source} about={about}>
      <Table source={source} columns={columns} most={MOST_JOURNEYS} />
    </Card>
  );
}

function SiteSections(): VNode | null {
  const source = useTable('sections');
  if (source.rows.length === 0) return null;
  const busiest = Math.max(...source.rows.map(({ visits }) => visits));
  return (
    <Card
      title="Sections"
      source={source}
      about={`${source.rows[0].isOwn ? 'As you named them.' : 'Found from the addresses; name your own in the settings, or with --section.'} A folded one stands for its pages, which are too rare to speak of singly.`}
    >
      <Table
        source={source}
        columns={[
          {
            heading: 'Section',
            cell: ({ name, visits, isFolded }) => (
              <Bar share={visits / busiest}>
                <PageName page={name} /> {isFolded && <span class="badge">Folded</span>}
              </Bar>
            ),
          },
          { heading: 'Pages', cell: ({ pages }) => count(pages) },
          { heading: 'Visits', cell: ({ visits }) => <Count of={visits} /> },
        ]}
      />
    </Card>
  );
}

function Views({ from }: { from: string }): VNode {
  const source = useTable('views');
  const when = forecastLabels(useReport().report, from);
  const busiest = source.rows.reduce((most, { week }) => Math.max(most, week.expected), 0);
  const ranged = (range: Range): VNode => <Pair main={roughly(range.expected)} under={between(range)} />;
  return (
    <Card
      title="Expected page views"
      source={source}
      about={`${capitalised(when.day)}, and ${when.week}. The outcome should fall in the range eight times in ten.`}
    >
      <Table
        source={source}
        columns={[
          {
            heading: 'Page',
            cell: ({ page, week }) => (
              <Bar share={week.expected / busiest}>
                <PageName page={page} />
              </Bar>
            ),
          },
          { heading: 'Day', cell: ({ day }) => ranged(day) },
          { heading: 'Week', cell: ({ week }) => ranged(week) },
        ]}
      />
    </Card>
  );
}

export function Expect(): VNode {
  const { report, isEarly } = useReport();
  const { views } = report.forecast;
  const { flow, map } = report.insights;
  return (
    <>
      <div class="columns">
        <Journeys table="journeys" title="Journeys" />
        {views && !isEarly && <Views from={views.from} />}
        <Journeys table="section-journeys" title="Journeys through sections" />
        <SiteSections />
      </div>
      {flow.links.length > 0 && (
        <Card
          title="How visits flow"
          source={{ name: 'flow', where: {} }}
          about={`The first pages of the visits so far. A thicker band is more visits.${report.sections.some(({ isFolded }) => isFolded) ? ' Pages in a row within a folded section count as one.' : ''}`}
        >
          <FlowChart flow={flow} />
        </Card>
      )}
      {map.trails.length > 0 && (
        <Card
          title="Map of the trails"
          source={{ name: 'trails', where: {} }}
          about={`The ${map.pages.length} busiest pages and the main ways between them. A larger dot or a thicker trail is more visits.`}
        >
          <MapChart map={map} />
        </Card>
      )}
    </>
  );
}
