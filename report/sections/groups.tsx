import type { VNode } from 'preact';
import { Bar } from '../charts/bars.js';
import { RowVisits, useReport, useTable } from '../context.js';
import { capitalised, percent, plural } from '../format.js';
import { clipped } from '../names.js';
import { About, Count, Download, Empty, Keywords, PageName, PageSequence } from '../parts.js';
import type { RowOf } from '../tables/index.js';

const SHARES_SHOWN = 3;
const KEYWORDS_SHOWN = 8;
const FEWEST_SESSIONS = 30;

function Shares({
  title,
  group,
  kind,
}: {
  title: string;
  group: string;
  kind: RowOf<'group-shares'>['kind'];
}): VNode {
  const source = useTable('group-shares', { group, kind });
  const shares = source.rows;
  const ofPages = kind === 'entries' || kind === 'exits';
  const labelOf = (name: string): string => (name.includes('.') ? clipped(name) : capitalised(clipped(name)));
  return (
    <div>
      <h4>{title}</h4>
      <ul class="shares small">
        {shares.slice(0, SHARES_SHOWN).map((row) => (
          <About source={source} row={row}>
            <li>
              <Bar share={row.share / shares[0].share}>
                {ofPages ? <PageName page={row.name} /> : <bdi>{labelOf(row.name)}</bdi>}
              </Bar>
              <span class="number">{percent(row.share)}</span>
            </li>
          </About>
        ))}
      </ul>
    </div>
  );
}

function GroupCard({ group }: { group: RowOf<'groups'> }): VNode {
  const { groups } = useReport().report;
  // Files often carry neither, and every visit then counts as direct and of an unknown device.
  const hasSources = groups.some(({ sources }) => sources.some(({ name }) => name !== 'direct'));
  const hasDevices = groups.some(({ devices }) => devices.some(({ name }) => name !== 'unknown'));
  return (
    <div class="card group">
      <div class="heading">
        <h3 dir="auto">{clipped(group.name)}</h3>
        <b class="share">{percent(group.share)}</b>
        <p class="muted small">
          <Count of={group.sessions} /> visits{' '}
          <Download source={{ name: 'group-shares', where: { group: group.name } }} />
        </p>
      </div>
      <div>
        <h4>Drawn to</h4>
        {group.keywords.length > 0 ? (
          <Keywords words={group.keywords.slice(0, KEYWORDS_SHOWN)} />
        ) : (
          <p class="muted small">Their clicks show no clear interest in any words.</p>
        )}
      </div>
      {group.journey.length > 0 && (
        <div>
          <h4>Typical journey</h4>
          <RowVisits.Provider value={{ group: group.id, did: 'route', at: group.journey }}>
            <PageSequence pages={group.journey} />
          </RowVisits.Provider>
        </div>
      )}
      <div class="facets">
        <Shares title="Arrive at" group={group.name} kind="entries" />
        <Shares title="Leave from" group={group.name} kind="exits" />
        {hasSources && <Shares title="Come from" group={group.name} kind="sources" />}
        {hasDevices && <Shares title="Devices" group={group.name} kind="devices" />}
      </div>
    </div>
  );
}

export function Groups(): VNode {
  const { report, isEarly } = useReport();
  const source = useTable('groups');
  const groups = source.rows.filter(({ sessions }) => sessions >= FEWEST_SESSIONS);
  if (isEarly || groups.length === 0) return <Empty>Groups will show once there are more visits.</Empty>;
  if (groups.length === 1 && groups[0].keywords.length === 0)
    return <Empty>The visits do not fall into groups with interests of their own.</Empty>;
  const small = report.groups.length - groups.length;
  return (
    <>
      <div class="columns">
        {groups.map((group) => (
          <About source={source} row={group}>
            <GroupCard group={group} />
          </About>
        ))}
      </div>
      {small > 0 && (
        <Empty>
          Not shown: {plural(small, 'group')} of under {FEWEST_SESSIONS} visits, too few to describe.
        </Empty>
      )}
    </>
  );
}
