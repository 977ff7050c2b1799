import { LIMITS } from '../contract/limits.js';
import { sealOf } from '../contract/page/seal.js';
import type { SessionEvent } from '../contract/session.js';
import { memoize } from '../support/memo.js';
import type { AdmitRules } from './admit.js';
import { cleanText } from './text.js';

/** What an event says, besides when and where it happened. */
export type EventFacts = Omit<SessionEvent, 'time' | 'page'>;

const HASHED_ID = /^:id-[\w-]{10}$/;

const NO_CONTEXT = {};
const cleanName = memoize((name) => cleanText(name, LIMITS.eventNameLength) ?? '', 100_000);

/** An id that may be a secret becomes a keyed hash, which still tells it from others. */
function cleanId(id: string, { sealKey = '' }: AdmitRules): string {
  return HASHED_ID.test(id) || cleanText(id, LIMITS.eventIdLength) === id ? id : `:id-${sealOf(id, sealKey)}`;
}

/** The one step that every event passes, once `admit` has passed its page. A string says why it was dropped. */
export function admitEvent(offered: EventFacts, rules: AdmitRules): EventFacts | 'unnamed-event' {
  const event: EventFacts = { name: cleanName(offered.name, NO_CONTEXT) };
  if (!event.name) return 'unnamed-event';
  const { value, id } = offered;
  if (value !== undefined && Math.abs(value) <= LIMITS.eventValue) event.value = value;
  if (id) event.id = cleanId(id, rules);
  return event;
}
