import type { VNode } from 'preact';
import type { AdoptedLink, SuggestedLink } from '../../contract/report/index.js';
import { useReport } from '../context.js';
import { count, date, listOf, paceFor, plural, roughly, signedEstimate } from '../format.js';
import { clipped } from '../names.js';
import { Card, Empty, PageSequence, Pair, Stat, Table, Words } from '../parts.js';
import { say } from '../sentence.js';

const LINKS_SHOWN = 4;
const MOST_LINKS = 20;

function Suggestion({ link: { from, to, evidence, effect, clicksSaved } }: { link: SuggestedLink }): VNode {
  const { per, weeks } = paceFor(useReport().report.suggestions.links[0].clicksSaved);
  const paced = (weekly: number): string => roughly(weekly * weeks);
  const words = evidence.sharedWords.slice(0, 4).map((word) => `“${clipped(word)}”`);
  return (
    <div class="card suggestion">
      <h3>
        <Words sentence={say`Link from ${{ page: from }} to ${{ page: to }}`} />
      </h3>
      <p>
        Of the {plural(evidence.visits, 'visit')} to the first page, {count(evidence.detours)} reached the
        second by way of others, in {evidence.clicks.toFixed(1)} clicks on average.
        {words.length > 0 && ` Both pages speak of ${listOf(words)}.`}
      </p>
      <div>
        <h4>Their commonest route</h4>
        <PageSequence pages={evidence.route} />
      </div>
      <dl class="stats">
        <Stat
          label="Would use it"
          value={paced(Math.max(0, effect.clicksAfter - effect.clicksBefore))}
          note={`visits ${per}`}
        />
        <Stat
          label="Would get there"
          value={paced(effect.reachedAfter)}
          note={`${per}; now ${paced(effect.reachedBefore)}`}
        />
        <Stat label="Clicks saved" value={paced(clicksSaved)} note={per} />
        {effect.conversions !== undefined && (
          <Stat label="Conversions" value={signedEstimate(effect.conversions * weeks)} note={per} />
        )}
      </dl>
    </div>
  );
}

function Adopted({ links }: { links: AdoptedLink[] }): VNode {
  const { timeZone } = useReport().report.site;
  const { per, weeks } = paceFor(Math.max(...links.map(({ estimated }) => estimated.clicksAfter)));
  const outcome = ({ estimated, observed }: AdoptedLink, figure: 'clicksAfter' | 'reachedAfter'): VNode => (
    <Pair
      main={observed ? roughly(weeks * observed[figure]) : 'Too early'}
      under={`estimated ${roughly(weeks * estimated[figure])}`}
    />
  );
  return (
    <Card
      title="Links you added"
      about={`What happened beside what was estimated, in visits ${per} at the same level of traffic.`}
    >
      <Table
        rows={links}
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
          { heading: 'Used it', cell: (link) => outcome(link, 'clicksAfter') },
          { heading: 'Got there', cell: (link) => outcome(link, 'reachedAfter') },
        ]}
      />
    </Card>
  );
}

export function SuggestedLinks(): VNode {
  const { report, isEarly } = useReport();
  const { links, adopted, note } = report.suggestions;
  if (isEarly) return <Empty>Links will be suggested once there are more visits.</Empty>;
  const cards = (some: SuggestedLink[]): VNode => (
    <div class="columns">
      {some.map((link) => (
        <Suggestion link={link} />
      ))}
    </div>
  );
  const folded = links.slice(LINKS_SHOWN, MOST_LINKS);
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
      {adopted.length > 0 && <Adopted links={adopted} />}
    </>
  );
}
