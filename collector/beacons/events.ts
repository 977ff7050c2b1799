import type { BeaconEvent } from '../../contract/beacon.js';
import { LIMITS } from '../../contract/limits.js';
import { SESSION_IDLE } from '../../contract/session.js';
import type { Site } from '../../contract/site.js';
import { type Client, toStoredView } from '../../store/sessions/document.js';
import type { SessionPart } from '../../store/sessions/write.js';
import { admit } from '../admit.js';
import type { Visitor } from './address.js';
import type { Ledger } from './intake.js';

/** What the events of one request have in common. */
export interface Arrival {
  site: Site;
  visitor: Visitor;
  userAgent: string;
  sentAt: number;
  now: number;
}

/** Stands for the session of events that name none, until it has been looked up. */
export const UNNAMED = '';

/** Admits a beacon's events and groups them by session. Those that it drops, it counts. */
export function toParts(events: BeaconEvent[], arrival: Arrival, ledger: Ledger): SessionPart[] {
  const { site, visitor, userAgent, sentAt, now } = arrival;
  const parts: SessionPart[] = [];
  for (const event of events) {
    const { url, referrer, title, session = UNNAMED } = event;
    const age = Math.max(0, Math.round(sentAt - event.time));
    // Without an id, the session of an older view can no longer be told.
    const isLate = age > (session === UNNAMED ? SESSION_IDLE : LIMITS.viewAgeMs);
    const admitted = isLate ? 'too-late' : admit({ url, referrer, title, userAgent }, site);
    if (typeof admitted === 'string') {
      ledger.drop(site.name, admitted);
      continue;
    }
    if (event.engagedMs === undefined) ledger.of(site.name).watchParameters(url, admitted.page, site);
    ledger.watchAddress(site.name, visitor.host, session || userAgent);
    let part = parts.find((earlier) => earlier.session === session);
    if (!part) {
      const { agent } = admitted;
      const client: Client = [agent?.device, agent?.browser, agent?.system, visitor.network];
      parts.push((part = { site: site.name, session, start: now, stored: now, client, views: new Map() }));
    }
    part.start = Math.min(part.start, now - age);
    const view = toStoredView(
      {
        page: admitted.page,
        time: Math.round(event.time),
        from: admitted.from,
        title: admitted.title,
        engagedMs: event.engagedMs && Math.min(Math.round(event.engagedMs), SESSION_IDLE),
        notFound: event.notFound,
        prefetched: event.prefetched,
        prefetches: event.prefetches,
      },
      admitted.source,
    );
    const copy = part.views.get(event.view);
    if (!copy || (copy[0] ?? -1) < (view[0] ?? -1)) part.views.set(event.view, view);
  }
  return parts;
}
