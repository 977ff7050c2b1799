import type { Span } from '../../../store/sessions/imports.js';
import { HOUR, MINUTE } from '../../../support/time.js';

/** A tracker that hears nothing for a night is still there. */
const QUIET_SPELL = 12 * HOUR;
/** A request precedes its beacon, and two servers' clocks differ. */
const MARGIN = 5 * MINUTE;

/** Tells whether a time is within what the spans, which are in order of their start, cover between them. */
export function coverageOf(spans: Span[]): (time: number) => boolean {
  const joined: Span[] = [];
  for (const { from, to } of spans) {
    const last = joined.at(-1);
    if (last && from - last.to <= QUIET_SPELL) last.to = Math.max(last.to, to);
    else joined.push({ from, to });
  }
  return (time) => joined.some(({ from, to }) => time >= from - MARGIN && time <= to + MARGIN);
}
