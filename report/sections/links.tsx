import type { VNode } from 'preact';
import { useReport, useTable } from '../context.js';
import { count, date, listOf, paceFor, plural, roughly, signedEstimate } from '../format.js';
import { clipped } from '../names.js';
import { About, Card, Count, Empty, PageSequence, Pair, Stat, Words } from '../parts.js';
import { say } from '../sentence.js';
import { Table } from '../table.js';
import type { RowOf } from '../tables/index.js';

const LINKS_SHOWN = 4;

function Suggestion({ link }: { link: RowOf<'suggestions'> }): VNode {
  const { from, to, clicksSaved, routeVisits } = link;
  const { per, weeks } = paceFor(useReport().report.suggestions.links[0].clicksSaved);
  const paced = (weekly: number): string => roughly(weekly * weeks);
  const words = link.sharedWords.slice(0, 4).map((word) => `“${clipped(word)}”`);
  return (
    <div class="card suggestion">
      <h3>
        <Words sentence={say`Link from ${{ page: from }} to ${{ page: to }}`} />
      </h3>
      <p>
        Of the <Count of={link.visits} visits={{ saw: from }} /> visits to the first page,{' '}
        <Count of={link.detours} /> reached the second by way of others, in {link.clicks.toFixed(1)} clicks on
        average.
        {words.length > 0 && ` Both pages speak of ${listOf(words)}.`}
      </p>
      <div>
        <h4>Their commonest route{routeVisits && `, which ${count(routeVisits)} took`}</h4>
        <PageSequence pages={link.route} />
      </div>
      <dl class="stats">
        <Stat
          label="Would use it"
          value={paced(Math.max(0, link.clicksAfter - link.clicksBefore))}
          note={`visits ${per}`}
        />
        <Stat
          label="Would get there"
          value={paced(link.reachedAfter)}
          note={`${per}; now ${paced(link.reachedBefore)}`}
        />
        <Stat label="Clicks saved" value={paced(clicksSaved)} note={per} />
        {link.conversions !== undefined && (
          <Stat label="Conversions" value={signedEstimate(link.conversions * weeks)} note={per} />
        )}
      </dl>
    </div>
  );
}

function Adopted(): VNode {
  const source = useTable('adopted');
  const { timeZone } = useReport().report.site;
  const { per, weeks } = paceFor(Math.max(...source.rows.map(({ estimatedClicks }) => estimatedClicks)));
  const outcome = (observed: number | undefined, estimated: number): VNode => (
    <Pair
      main={observed === undefined ? 'Too early' : roughly(weeks * observed)}
      under={`estimated ${roughly(weeks * estimated)}`}
    />
  );
  return (
    <Card
      title="Links you added"
      source={source}
      about={`What happened beside what was estimated, in visits ${per} at the same level of traffic.`}
    >
      <Table
        source={source}
        columns={[
          {
            heading: 'Link',
            cell: ({ from, to, foundAt, visitsSince }) => (
              <>
                <PageSequence pages={[from, to]} />
                <p class="muted small">
                  Found on {date(foundAt, 'short', timeZone)}; {plural(visitsSince, 'visit')} since
                </p>
              </>
            ),
          },
          { heading: 'Used it', cell: (link) => outcome(link.observedClicks, link.estimatedClicks) },
          { heading: 'Got there', cell: (link) => outcome(link.observedReached, link.estimatedReached) },
        ]}
      />
    </Card>
  );
}

export function SuggestedLinks(): VNode {
  const { report, isEarly } = useReport();
  const { adopted, note } = report.suggestions;
  const source = useTable('suggestions');
  const links = source.rows;
  if (isEarly) return <Empty>Links will be suggested once there are more visits.</Empty>;
  const cards = (some: typeof links): VNode => (
    <div class="columns">
      {some.map((link) => (
        <About source={source} row={link}>
          <Suggestion link={link} />
        </About>
      ))}
    </div>
  );
  const folded = links.slice(LINKS_SHOWN);
  return (
    <>
      {links.length > 0 && cards(links.slice(0, LINKS_SHOWN))}
      {(links.length === 0 || note) && (
        <Empty>{note ?? 'No new link would spare visitors enough to be worth adding.'}</Empty>
      )}
      {folded.length > 0 && (
        <details>
          <summary>{folded.length} more</summary>
          {cards(folded)}
        </details>
      )}
      {adopted.length > 0 && <Adopted />}
    </>
  );
}
