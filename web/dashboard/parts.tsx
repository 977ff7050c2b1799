import type { ComponentChildren } from 'preact';
import type { RunRecord } from '../../contract/run.js';
import type { Site } from '../../contract/site/index.js';
import { spelled } from '../../support/spelling.js';
import { DAY, HOUR, MINUTE, SECOND } from '../../support/time.js';
import { zoneNames } from '../../support/zone-names.js';
import { OwnerOnly, sitePath } from './layout.js';

const clocks = new Map<string, Intl.DateTimeFormat>();

export function when(time: Date | number, { timeZone }: Site): string {
  if (!clocks.has(timeZone))
    clocks.set(
      timeZone,
      new Intl.DateTimeFormat('en-GB', { timeZone, dateStyle: 'medium', timeStyle: 'short' }),
    );
  return clocks.get(timeZone)!.format(time);
}

export function duration(ms: number): string {
  if (ms < 2 * MINUTE) return `${Math.max(1, Math.round(ms / SECOND))} s`;
  if (ms < 2 * HOUR) return `${Math.round(ms / MINUTE)} min`;
  return ms < 2 * DAY ? `${Math.round(ms / HOUR)} hours` : `${spelled(ms / DAY)} days`;
}

export const ago = (time: number): string =>
  Date.now() - time < 2 * MINUTE ? 'just now' : `${duration(Date.now() - time)} ago`;

export function Heading(props: { title: string; lead?: ComponentChildren; children?: ComponentChildren }) {
  return (
    <div class="tc-heading">
      <div>
        <h1>{props.title}</h1>
        {props.lead && <p>{props.lead}</p>}
      </div>
      {props.children}
    </div>
  );
}

export function EmptyPage({ title, children }: { title: string; children: ComponentChildren }) {
  return (
    <div class="card tc-empty">
      <h1>{title}</h1>
      {children}
    </div>
  );
}

export function NoReportYet({ site }: { site: Site }) {
  return (
    <EmptyPage title="No report yet">
      <p>This page works on the visits of the site's latest run.</p>
      <OwnerOnly>
        <a href={sitePath(site)}>Finish setting up</a>
      </OwnerOnly>
    </EmptyPage>
  );
}

export function NoMailServer() {
  return (
    <>
      This server has no mail server to send through. Start it, or a worker, with <code>--smtp-url</code> and{' '}
      <code>--mail-from</code>.
    </>
  );
}

export function Snippet({ children }: { children: string }) {
  return (
    <div class="tc-snippet">
      <pre>{children}</pre>
      <button type="button" class="tc-button tc-quiet" data-copy hidden>
        Copy
      </button>
    </div>
  );
}

export function Stats({ items }: { items: [label: string, figure: string, note?: string][] }) {
  return (
    <dl class="tc-stats">
      {items.map(([label, figure, note]) => (
        <div>
          <dt>{label}</dt>
          <dd class="tc-figure">{figure}</dd>
          {note && <dd class="muted small">{note}</dd>}
        </div>
      ))}
    </dl>
  );
}

const OUTCOMES: Record<RunRecord['outcome'], [tone: string, label: string]> = {
  running: ['', 'Running'],
  published: ['good', 'Published'],
  'too-little-data': ['warn', 'Too little data'],
  failed: ['bad', 'Failed'],
};

export function RunBadge({ run }: { run: RunRecord }) {
  const [tone, label] = OUTCOMES[run.outcome];
  return <span class={`badge ${tone}`}>{label}</span>;
}

export function timeZoneChoices(current: string): [string, string][] {
  const zones = new Set(['UTC', current, ...zoneNames()]);
  return [...zones].map((zone) => [zone, zone.replaceAll('_', ' ')]);
}
