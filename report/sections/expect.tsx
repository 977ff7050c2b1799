import type { VNode } from 'preact';
import type { Forecast, Journey, Range } from '../../contract/report/index.js';
import { Bar } from '../charts/bars.js';
import { FlowChart } from '../charts/flow.js';
import { MapChart } from '../charts/map.js';
import { useReport } from '../context.js';
import { between, date, percent, roughly } from '../format.js';
import { Card, type Column, Empty, PageName, PageSequence, Pair, Table } from '../parts.js';

const JOURNEYS_SHOWN = 8;
const MOST_JOURNEYS = 100;
const LOW_COVER = 0.05;

function Journeys({ journeys }: { journeys: Journey[] }): VNode {
  const { isEarly } = useReport();
  const trail: Column<Journey> = { heading: 'Journey', cell: ({ pages }) => <PageSequence pages={pages} /> };
  if (journeys.length === 0) return <Empty>No visit has gone from one page to another yet.</Empty>;
  if (isEarly) {
    return (
      <Card title="Journeys so far" about="Too few visits have come to say how common these will be.">
        <Table rows={journeys} columns={[trail]} most={MOST_JOURNEYS} />
      </Card>
    );
  }
  // The forecast's order picks the best few. Among those, a reader expects the commonest first.
  const best = journeys.slice(0, JOURNEYS_SHOWN).sort((a, b) => b.share.expected - a.share.expected);
  const covered = best.reduce((sum, { adds }) => sum + adds, 0);
  const share: Column<Journey> = {
    heading: 'Visits like it',
    cell: ({ share }) => <Pair main={percent(share.expected)} under={between(share, percent)} />,
  };
  return (
    <Card
      title="Likely journeys"
      table="journeys"
      about={`About ${percent(covered)} of the visits of two or more pages should be much like one of these.${covered < LOW_COVER ? ' Visits here vary too much for any one journey to be common.' : ''}`}
    >
      <Table
        rows={[...best, ...journeys.slice(JOURNEYS_SHOWN)]}
        columns={[trail, share]}
        shown={JOURNEYS_SHOWN}
        most={MOST_JOURNEYS}
      />
    </Card>
  );
}

function Views({ views: { from, pages } }: { views: NonNullable<Forecast['views']> }): VNode {
  const { timeZone } = useReport().report.site;
  const busiest = pages.reduce((most, { week }) => Math.max(most, week.expected), 0);
  const ranged = (range: Range): VNode => <Pair main={roughly(range.expected)} under={between(range)} />;
  return (
    <Card
      title="Expected page views"
      table="views"
      about={`From ${date(from, 'day', timeZone)}. The outcome should fall in the range eight times in ten.`}
    >
      <Table
        rows={pages}
        columns={[
          {
            heading: 'Page',
            cell: ({ page, week }) => (
              <Bar share={week.expected / busiest}>
                <PageName page={page} />
              </Bar>
            ),
          },
          { heading: 'Next day', cell: ({ day }) => ranged(day) },
          { heading: 'Next week', cell: ({ week }) => ranged(week) },
        ]}
      />
    </Card>
  );
}

export function Expect(): VNode {
  const { report, isEarly } = useReport();
  const { journeys, views } = report.forecast;
  const { flow, map } = report.insights;
  return (
    <>
      <div class="columns">
        <Journeys journeys={journeys} />
        {views && !isEarly && <Views views={views} />}
      </div>
      {flow.links.length > 0 && (
        <Card
          title="How visits flow"
          about="The first pages of every visit so far. A thicker band is more visits."
        >
          <FlowChart flow={flow} />
        </Card>
      )}
      {map.trails.length > 0 && (
        <Card
          title="Map of the trails"
          about={`The ${map.pages.length} busiest pages and the main ways between them. A larger dot or a thicker trail is more visits.`}
        >
          <MapChart map={map} />
        </Card>
      )}
    </>
  );
}
