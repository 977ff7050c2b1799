import type { VNode } from 'preact';
import type { PaperViews } from '../../contract/report/index.js';
import { useTable } from '../context.js';
import { Count } from '../parts.js';
import { Table } from '../table.js';
import type { RowOf } from '../tables/index.js';

import { LineChart } from '../charts/line.js';
import { PreferenceChart } from '../charts/preference.js';
import { useReport } from '../context.js';
import { count, percent, plural } from '../format.js';
import { clipped } from '../names.js';
import { Card, Keywords, PageSequence, Pair } from '../parts.js';

function Clusters({ sessions, clusters, cut }: PaperViews['clustering']): VNode {
  const source = useTable('clusters');
  const cell = ({ medoid, keywords }: RowOf<'clusters'>): VNode => (
    <>
      <PageSequence pages={medoid} />
      {keywords.length > 0 && <Keywords words={keywords.slice(0, 5)} />}
    </>
  );
  return (
    <Card
      title="The largest clusters of similar visits"
      source={source}
      about={`${plural(sessions, 'visit')} fell into ${plural(clusters, 'cluster')}. Any two visits in a cluster are at least ${percent(cut)} alike.`}
    >
      <Table
        source={source}
        shown={5}
        columns={[
          { heading: 'Most typical visit, and keywords', cell },
          { heading: 'Visits', cell: (row) => <Count of={row.sessions} /> },
        ]}
      />
    </Card>
  );
}

function Convergence({ measure, values }: PaperViews['convergence']): VNode {
  const isSimilarity = measure === 'similarity';
  const about = isSimilarity
    ? 'How alike each simulated walk is to the one before it. Near 1, the walks have settled on a trail.'
    : 'How surprised the model is by a real click as it learns. Lower is better, and flat means done.';
  return (
    <Card title="Convergence" about={about}>
      <LineChart
        description={`From ${values[0].toFixed(2)} to ${values[values.length - 1].toFixed(2)} in ${values.length} steps`}
        labels={values.map((_, index) => `${isSimilarity ? 'Walk' : 'Step'} ${index + 1}`)}
        series={[{ name: measure, values }]}
        format={(value) => value.toFixed(2)}
        fromZero={isSimilarity}
        height={150}
      />
    </Card>
  );
}

function Matches(): VNode | null {
  const { method } = useReport().report;
  const source = useTable('validation');
  if (source.rows.length === 0) return null;
  const outOf = (part: number, whole: number): VNode => (
    <Pair main={percent(part / whole || 0)} under={`${count(part)} of ${count(whole)}`} />
  );
  return (
    <Card
      title="Validation against later clusters"
      source={source}
      about={`${method === 'paper' ? 'The ants’ journeys, which nobody need have taken,' : 'The forecast journeys'} beside the most typical visit of each cluster of later visits, in both directions. This measure has no baseline; the trial above is the stricter test.`}
    >
      <Table
        source={source}
        columns={[
          { heading: 'Similarity', cell: ({ threshold }) => `${threshold} or more` },
          {
            heading: 'Journeys that match a cluster',
            text: true,
            cell: (row) => outOf(row.journeysMatched, row.journeys),
          },
          {
            heading: 'Clusters that match a journey',
            text: true,
            cell: (row) => outOf(row.clustersMatched, row.clusters),
          },
        ]}
      />
    </Card>
  );
}

export function Papers(): VNode | null {
  const { report, isEarly } = useReport();
  const { clustering, convergence, textPreference } = report.papers;
  const preferredPaths = useTable('preferred-paths');
  if (clustering.largest.length === 0) return null;
  return (
    <>
      <div class="heading interlude">
        <h3>For the curious: the research behind it</h3>
        <p class="muted small">
          Trailcast forecasts by letting simulated ants walk the site. These are the views of the two papers
          that it builds on: Loyola, Román and Velásquez (2012), and Ling, Liu and Yang (2004).
          {isEarly && ' With so few visits, read nothing into them yet.'}
        </p>
      </div>
      <div class="columns">
        <Clusters {...clustering} />
        {preferredPaths.rows.length > 0 && (
          <Card
            title="Preferred paths"
            source={preferredPaths}
            about="From arriving to leaving, along the steps that visitors favour over the other choices on each page."
          >
            <Table
              source={preferredPaths}
              shown={5}
              columns={[
                { heading: 'Path', cell: ({ pages }) => <PageSequence pages={pages} /> },
                { heading: 'Preference', cell: ({ preference }) => percent(preference) },
              ]}
            />
          </Card>
        )}
        {convergence.values.length > 1 && <Convergence {...convergence} />}
        {textPreference && textPreference.keywords.length > 0 && (
          <Card
            title="Text preference"
            about={
              <>
                How strongly each word draws the ants. Shown for: <bdi>{clipped(textPreference.of)}</bdi>.
              </>
            }
          >
            <PreferenceChart keywords={textPreference.keywords} />
          </Card>
        )}
        {!isEarly && <Matches />}
      </div>
    </>
  );
}
