import type { BeaconEvent } from '../../contract/beacon.js';
import { LIMITS } from '../../contract/limits.js';
import { SESSION_IDLE, type View } from '../../contract/session.js';
import type { StoredVisitor } from '../../store/sessions/document.js';
import { addView, type SessionPart } from '../../store/sessions/write.js';
import type { Sender } from '../address.js';
import { admit } from '../admit.js';
import type { BeaconIntake } from './intake.js';
import { SenderLimits } from './rate.js';
import type { TrackedSite } from './sites.js';

/** What the events of one request have in common. */
export interface Arrival {
  site: TrackedSite;
  sender: Sender;
  userAgent: string;
  sentAt: number;
  now: number;
}

/** Stands for the session of events that name none, until it has been looked up. */
export const UNNAMED = '';

/** Admits a beacon's events and groups them by session. Those that it drops, it counts. */
export function toParts(
  events: BeaconEvent[],
  arrival: Arrival,
  intake: BeaconIntake,
  limits: SenderLimits,
): SessionPart[] {
  const { site, sender, userAgent, sentAt, now } = arrival;
  const parts: SessionPart[] = [];
  for (const event of events) {
    const { url, referrer, title, session = UNNAMED } = event;
    const age = Math.max(0, Math.round(sentAt - event.time));
    // Without an id, the session of an older view can no longer be told.
    const isLate = age > (session === UNNAMED ? SESSION_IDLE : LIMITS.viewAgeMs);
    const admitted = isLate ? 'too-late' : admit({ url, referrer, title, userAgent }, site);
    if (typeof admitted === 'string') {
      intake.drop(site.name, admitted);
      continue;
    }
    if (!limits.allowsPage(sender, site.name, admitted.page, now)) {
      intake.drop(site.name, 'too-many-pages');
      continue;
    }
    if (!event.notFound)
      intake.sightingsOf(site.name).note(admitted, sender.network ?? sender.host, site.sealKey);
    if (event.engagedMs === undefined) intake.of(site.name).watchParameters(url, admitted.page, site);
    intake.watchAddress(site.name, sender.host, session || userAgent);
    let part = parts.find((earlier) => earlier.session === session);
    if (!part) {
      const { agent } = admitted;
      const client: StoredVisitor = [agent?.device, agent?.browser, agent?.system, sender.network];
      parts.push((part = { site: site.name, session, start: now, stored: now, client, views: new Map() }));
    }
    part.start = Math.min(part.start, now - age);
    const view: View = {
      page: admitted.page,
      time: Math.round(event.time),
      from: admitted.from,
      title: admitted.title,
      engagedMs: event.engagedMs && Math.min(Math.round(event.engagedMs), SESSION_IDLE),
      notFound: event.notFound,
      prefetched: event.prefetched,
      prefetches: event.prefetches,
    };
    addView(part, event.view, view, admitted.source);
  }
  return parts;
}
