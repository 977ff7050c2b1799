import type { VNode } from 'preact';
import type { DataSummary, Insights } from '../../contract/report/index.js';
import { Bar, Meter } from '../charts/bars.js';
import { useReport, useTable } from '../context.js';
import { capitalised, count, date, listOf, percent, plural } from '../format.js';
import { clipped } from '../names.js';
import { Card, Stat } from '../parts.js';
import { Table } from '../table.js';

/** The reasons whose own names say too little. */
const REASONS = new Map([
  ['asset', 'Image, style or script'],
  ['data', 'Data for a script'],
  ['robot', 'Robot that names itself'],
  ['crawler', 'Robot, by its behaviour'],
  ['crowd', 'One of a crowd of robots that act alike'],
  ['code-fragment', 'Piece of a script taken for a link'],
  ['scanner', 'Robot probing for weak spots'],
  ['monitor', 'Uptime monitor'],
  ['no-user-agent', 'No browser named'],
  ['head-request', 'HEAD request'],
  ['other-method', 'Form post or other method'],
  ['damaged', 'Damaged line'],
  ['stray-date', 'Dated far from the rest'],
  ['overlong-visit', 'In an implausibly long visit'],
  ['one-network', 'Sent in bulk by one network'],
  ['unconfirmed-404', 'Missing page that only one network met'],
  ['reload', 'Reload of the same page'],
  ['not-found', 'Missing page'],
  ['too-many-names', 'New event name past one network’s limit'],
  ['unnamed-event', 'Event without a name'],
  ['repeated-id', 'Event whose id the visit already had'],
  ['other-parameter', 'Further row of the same event'],
  ['too-many-pages', 'New page past one network’s limit'],
]);

function crawlSentence({ crawl }: DataSummary, timeZone: string): string {
  if (!crawl)
    return 'The pages themselves were not read, so keywords come from titles and addresses, and the only links known are those that visitors followed.';
  const [pages, day] = [crawl.pages - (crawl.shells ?? 0), date(crawl.takenAt, 'medium', timeZone)];
  const read =
    pages > 0
      ? `The text of ${plural(pages, 'page')} was read on ${day}.`
      : `The crawl of ${day} found no text.`;
  if (!crawl.changes) return read;
  const { addedPages, removedPages, editedPages, addedLinks, removedLinks } = crawl.changes;
  const changes = [
    addedPages > 0 && `${plural(addedPages, 'page')} added`,
    removedPages > 0 && `${plural(removedPages, 'page')} removed`,
    editedPages > 0 && `${plural(editedPages, 'page')} edited`,
    addedLinks > 0 && `${plural(addedLinks, 'link')} added`,
    removedLinks > 0 && `${plural(removedLinks, 'link')} removed`,
  ].filter((change) => change !== false);
  return `${read} Since the crawl before: ${changes.length > 0 ? listOf(changes) : 'no change'}.`;
}

function Prefetches({ made, used, wasted }: Insights['prefetch']): VNode {
  return (
    <Card title="Prefetching" about="Pages that browsers loaded ahead of a likely click.">
      <dl class="stats">
        <Stat label="Prefetched" value={count(made)} />
        <Stat label="Used" value={count(used)} note={percent(used / (used + wasted))} />
        <Stat label="Wasted" value={count(wasted)} note={percent(wasted / (used + wasted))} />
      </dl>
      <Meter share={used / (used + wasted)} />
    </Card>
  );
}

export function Data(): VNode {
  const { data, site, insights } = useReport().report;
  const ignored = data.droppedParameters
    .slice(0, 5)
    .map(({ name, views }) => `?${clipped(name)}= (${plural(views, 'view')})`);
  const source = useTable('dropped');
  const dropped = source.rows;
  return (
    <div class="columns">
      <Card title="What was counted">
        <dl class="stats">
          <Stat label="Visits" value={count(data.sessions)} />
          <Stat label="Page views" value={count(data.views)} />
          <Stat label="Pages" value={count(data.pages)} />
        </dl>
        <ul class="notes muted small">
          {[crawlSentence(data, site.timeZone), ...data.notes].map((note) => (
            <li>{note}</li>
          ))}
        </ul>
      </Card>
      <Card title="What was left out" source={source}>
        {dropped.length === 0 ? (
          <p class="muted small">Nothing was left out.</p>
        ) : (
          <Table
            source={source}
            columns={[
              {
                heading: 'Reason',
                cell: ({ reason, count: times }) => (
                  <Bar share={times / dropped[0].count}>
                    {REASONS.get(reason) ?? capitalised(reason.replaceAll('-', ' '))}
                  </Bar>
                ),
              },
              { heading: 'Requests', cell: (row) => count(row.count) },
            ]}
          />
        )}
        {ignored.length > 0 && (
          <p class="notice warn">
            Many views differed only in a part of the address that is ignored: {listOf(ignored)}. If one tells
            pages apart, add it to the setting <code>keepParameters</code>.
          </p>
        )}
      </Card>
      {insights.prefetch.made > 0 && <Prefetches {...insights.prefetch} />}
    </div>
  );
}
