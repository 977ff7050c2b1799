import { DOWNLOAD, OUTBOUND } from '../contract/event.js';
import { LIMITS } from '../contract/limits.js';
import { isOwnOrigin } from '../contract/page/index.js';
import { sealOf } from '../contract/page/seal.js';
import type { SessionEvent } from '../contract/session.js';
import { memoizeText } from '../support/memo.js';
import { admit, type AdmitRules } from './admit.js';
import { ARTICLE, DOWNLOAD_PATH } from './downloads.js';
import { cleanHost, cleanText } from './text.js';

/** What an event says, besides when and where it happened. */
export type EventFacts = Omit<SessionEvent, 'time' | 'page'>;

const HASHED_ID = /^:id-[\w-]{10}$/;

const cleanName = memoizeText((name) => cleanText(name, LIMITS.eventNameLength) ?? '', 100_000);

/** An id that may be a secret becomes a keyed hash, which still tells it from others. */
function cleanId(id: string, { sealKey = '' }: AdmitRules): string {
  return HASHED_ID.test(id) || cleanText(id, LIMITS.eventIdLength) === id ? id : `:id-${sealOf(id, sealKey)}`;
}

/** The one step that every event passes, once `admit` has passed its page. A string says why it was dropped. */
export function admitEvent(
  offered: Omit<EventFacts, 'detail'>,
  rules: AdmitRules,
): EventFacts | 'unnamed-event' {
  const event: EventFacts = { name: cleanName(offered.name) };
  if (!event.name) return 'unnamed-event';
  const { value, id } = offered;
  if (value !== undefined && Math.abs(value) <= LIMITS.eventValue) event.value = value;
  if (id) event.id = cleanId(id, rules);
  return event;
}

/** The event that following a link is. A link to another of the site's pages is none. */
export function nameOfLink(link: string, rules: AdmitRules): string | undefined {
  const url = URL.parse(link, rules.origins[0]);
  if (!url?.protocol.startsWith('http')) return undefined;
  if (DOWNLOAD_PATH.test(url.pathname) && !ARTICLE.test(url.pathname)) return DOWNLOAD;
  return isOwnOrigin(url.origin, rules) ? undefined : OUTBOUND;
}

/** What is kept of where a link or a form leads: a page's name on the site, and only the host elsewhere. */
export function admitDestination(
  address: string,
  base: string | undefined,
  rules: AdmitRules,
): Pick<SessionEvent, 'detail'> | 'excluded-path' {
  const url = URL.parse(address, URL.parse(base ?? '', rules.origins[0])?.href);
  if (!url?.protocol.startsWith('http')) return {};
  const admitted = admit({ url: url.href }, rules);
  if (admitted === 'excluded-path') return admitted;
  return { detail: typeof admitted === 'string' ? cleanHost(url) : admitted.page };
}

/** A detail that is no address, such as a form's name. */
export const cleanDetail = (text: string): string | undefined => cleanText(text, LIMITS.eventNameLength);
