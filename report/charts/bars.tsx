import type { ComponentChildren, VNode } from 'preact';

/** Lengths are SVG attributes in per cent, so charts stretch with the page and need no inline style. */
export const across = (share: number): string =>
  `${(100 * Math.min(1, Math.max(0, share || 0))).toFixed(1)}%`;

/** A label on a wash whose length is its share. */
export function Bar({ share, children }: { share: number; children: ComponentChildren }): VNode {
  return (
    <div class="bar">
      <svg aria-hidden="true">
        <rect width={across(share)} height="100%" rx="4" />
      </svg>
      <div>{children}</div>
    </div>
  );
}

interface MeterProps {
  share: number;
  range?: { low: number; high: number };
  tone?: 'mark' | 'neutral';
}

/** A thin bar, with a whisker over its range. */
export function Meter({ share, range, tone = 'mark' }: MeterProps): VNode {
  return (
    <svg class={`meter ${tone}`} aria-hidden="true">
      <rect class="track" y="2" width="100%" height="6" rx="3" />
      <rect y="2" width={across(share)} height="6" rx="3" />
      {range && <line x1={across(range.low)} x2={across(range.high)} y1="5" y2="5" />}
    </svg>
  );
}

interface ContestRowProps {
  name: string;
  share: number;
  figure: string;
  /** It is the subject, and the others are its yardsticks. */
  leads?: boolean;
}

/** One row of a `contest` grid. */
export function ContestRow({ name, share, figure, leads }: ContestRowProps): VNode {
  return (
    <>
      <span class={leads ? undefined : 'muted'}>{name}</span>
      <Meter share={share} tone={leads ? 'mark' : 'neutral'} />
      <span class={leads ? 'number leads' : 'number muted'}>{figure}</span>
    </>
  );
}

export function Legend({ entries }: { entries: [tone: string, label: string][] }): VNode {
  return (
    <ul class="legend">
      {entries.map(([tone, label]) => (
        <li class={tone}>{label}</li>
      ))}
    </ul>
  );
}
