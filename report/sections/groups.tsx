import type { VNode } from 'preact';
import type { Group, Share } from '../../contract/report/index.js';
import { Bar } from '../charts/bars.js';
import { useReport } from '../context.js';
import { capitalised, percent, plural } from '../format.js';
import { clipped } from '../names.js';
import { Empty, Keywords, PageName, PageSequence } from '../parts.js';

const SHARES_SHOWN = 3;
const KEYWORDS_SHOWN = 8;
const FEWEST_SESSIONS = 30;

function Shares({ title, shares, ofPages }: { title: string; shares: Share[]; ofPages?: boolean }): VNode {
  const labelOf = (name: string): string => (name.includes('.') ? clipped(name) : capitalised(clipped(name)));
  return (
    <div>
      <h4>{title}</h4>
      <ul class="shares small">
        {shares.slice(0, SHARES_SHOWN).map(({ name, share }) => (
          <li>
            <Bar share={share / shares[0].share}>
              {ofPages ? <PageName page={name} /> : <bdi>{labelOf(name)}</bdi>}
            </Bar>
            <span class="number">{percent(share)}</span>
          </li>
        ))}
      </ul>
    </div>
  );
}

function GroupCard({ group }: { group: Group }): VNode {
  const { groups } = useReport().report;
  // Files often carry neither, and every visit then counts as direct and of an unknown device.
  const hasSources = groups.some(({ sources }) => sources.some(({ name }) => name !== 'direct'));
  const hasDevices = groups.some(({ devices }) => devices.some(({ name }) => name !== 'unknown'));
  return (
    <div class="card group">
      <div class="heading">
        <h3 dir="auto">{clipped(group.name)}</h3>
        <b class="share">{percent(group.share)}</b>
        <p class="muted small">{plural(group.sessions, 'visit')}</p>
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
          <PageSequence pages={group.journey} />
        </div>
      )}
      <div class="facets">
        <Shares title="Arrive at" shares={group.entries} ofPages />
        <Shares title="Leave from" shares={group.exits} ofPages />
        {hasSources && <Shares title="Come from" shares={group.sources} />}
        {hasDevices && <Shares title="Devices" shares={group.devices} />}
      </div>
    </div>
  );
}

export function Groups(): VNode {
  const { report, isEarly } = useReport();
  const groups = report.groups.filter(({ sessions }) => sessions >= FEWEST_SESSIONS);
  if (isEarly || groups.length === 0) return <Empty>Groups will show once there are more visits.</Empty>;
  const small = report.groups.length - groups.length;
  return (
    <>
      <div class="columns">
        {groups.map((group) => (
          <GroupCard group={group} />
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
