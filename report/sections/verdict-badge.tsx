import type { VNode } from 'preact';

const BADGES = {
  better: <span class="badge good">Beats counting</span>,
  level: <span class="badge">Level with counting</span>,
  worse: <span class="badge bad">Loses to counting</span>,
};

export function VerdictBadge({ verdict }: { verdict: keyof typeof BADGES }): VNode {
  return BADGES[verdict];
}
