import { impliedView, withoutRepeatedIds } from '../../contract/event.js';
import { LIMITS } from '../../contract/limits.js';
import type { Attribution, Client, Device, Session, View } from '../../contract/session.js';
import { UserError } from '../../support/errors.js';
import { MINUTE } from '../../support/time.js';
import type { Database } from '../database.js';
import { type StoredEvent, toEvents, toStoredEvents } from './events.js';

export const SESSIONS = 'sessions';
export const FORMAT = 1;

/**
 * MongoDB compares arrays item by item, so `$max` keeps the copy of a view with the most engaged time,
 * in whatever order the copies come. Nulls at the end are left off.
 */
export type StoredView = [
  engagedMs: number | null,
  /** On the sender's clock, which gives exact order and spacing even where it is weeks out. */
  time: number,
  page: string,
  from?: string | null,
  title?: string | null,
  source?: string | null,
  flags?: number | null,
  prefetches?: number | null,
  medium?: string | null,
  campaign?: string | null,
];

/** One field, because mongod's time for a write grows with the fields that it names. */
export type StoredVisitor = [
  device?: Device | null,
  browser?: string | null,
  system?: string | null,
  maskedAddress?: string | null,
  country?: string | null,
];

export interface SessionDocument {
  /** `site/session`. Hashed, it is the shard key. */
  _id: string;
  format: number;
  site: string;
  /** When the first view was seen, on the collector's clock. Views are placed from here. Until there is one, when an event was. */
  start: number;
  /** The last write, from which retention counts. No view is later than this. */
  stored: number;
  /** Until then, beacons may write to it without raising this. So its index finds what has changed, and is seldom written. */
  openUntil?: number;
  /** What it was imported from. Absent for a session that came in beacons. */
  via?: 'log' | 'table';
  /** What is known of the visitor. The first write of a view sets it. */
  client: StoredVisitor;
  /** By an id that the sender chose. Null while only events have arrived; see `SessionWriter`. */
  views: Record<string, StoredView> | null;
  events?: Record<string, StoredEvent>;
}

const NOT_FOUND = 1;
const PREFETCHED = 2;
const IMPLIED = 4;

export const sessionsOf = (database: Database) => database.collection<SessionDocument>(SESSIONS);

export const documentId = (site: string, sessionId: string) => `${site}/${sessionId}`;

export function toStoredView(view: View, { source, medium, campaign }: Attribution = {}): StoredView {
  const stored: StoredView = [
    view.engagedMs ?? null,
    view.time,
    view.page,
    view.from ?? null,
    view.title ?? null,
    source ?? null,
    (view.notFound ? NOT_FOUND : 0) | (view.prefetched ? PREFETCHED : 0) | (view.implied ? IMPLIED : 0) ||
      null,
    view.prefetches || null,
    medium ?? null,
    campaign ?? null,
  ];
  while (stored[stored.length - 1] === null) stored.pop();
  return stored;
}

function toStoredVisitor({ device, browser, system, country }: Client): StoredVisitor {
  const stored: StoredVisitor = [device ?? null, browser ?? null, system ?? null, null, country ?? null];
  while (stored.at(-1) === null) stored.pop();
  return stored;
}

/** A whole session, which must have a view, up to the limits. Each view is keyed by its time. */
export function toDocument(site: string, session: Session, via: SessionDocument['via']): SessionDocument {
  const { id, views } = session;
  const events = withoutRepeatedIds(session.events ?? []).slice(0, LIMITS.eventsPerSession);
  const kept = views.slice(0, LIMITS.viewsPerSession);
  // With no prototype it starts as a dictionary, where `{}` would make a hidden class for every id.
  const byId = Object.create(null) as Record<string, StoredView>;
  let tie = 0;
  for (const [index, view] of kept.entries()) {
    tie = index > 0 && kept[index - 1].time === view.time ? tie + 1 : 0;
    const viewId =
      view.time.toString(36).replace('.', '_') + (tie ? `-${tie.toString(36).padStart(2, '0')}` : '');
    byId[viewId] = toStoredView(view, index === 0 ? session : undefined);
  }
  return {
    _id: documentId(site, id),
    format: FORMAT,
    site,
    start: kept[0].time,
    stored: Math.max(Date.now(), kept[kept.length - 1].time, events.at(-1)?.time ?? 0),
    ...(via && { via }),
    client: toStoredVisitor(session),
    views: byId,
    ...(events.length > 0 && { events: toStoredEvents(events) }),
  };
}

function toView([engagedMs, , page, from, title, , flags, prefetches]: StoredView, time: number): View {
  const view: View = { page, time };
  if (from) view.from = from;
  if (title) view.title = title;
  if (engagedMs !== null) view.engagedMs = engagedMs;
  if (flags && flags & NOT_FOUND) view.notFound = true;
  if (flags && flags & PREFETCHED) view.prefetched = true;
  if (flags && flags & IMPLIED) view.implied = true;
  if (prefetches) view.prefetches = prefetches;
  return view;
}

export function toSession({
  _id,
  format,
  site,
  start,
  stored,
  client,
  views,
  events,
}: SessionDocument): Session {
  if (format !== FORMAT) {
    throw new UserError(
      `A session is stored in format ${format}, which needs a newer Trailcast; upgrade it.`,
    );
  }
  const session: Session = { id: _id.slice(site.length + 1), views: [] };
  if (views) {
    const ids = Object.keys(views).sort((a, b) => views[a][1] - views[b][1] || (a < b ? -1 : 1));
    const [, firstTime, , , , source, , , medium, campaign] = views[ids[0]];
    // A clock that jumped within the session must not put views far in the future.
    const fromBrowserClock = (time: number) => Math.min(time - firstTime + start, stored + MINUTE);
    session.views = ids.map((id) => toView(views[id], fromBrowserClock(views[id][1])));
    if (events) session.events = toEvents(events, fromBrowserClock);
    if (source) session.source = source;
    if (medium) session.medium = medium;
    if (campaign) session.campaign = campaign;
  } else {
    session.events = toEvents(events!);
    session.views.push(impliedView(session.events));
  }
  const [device, browser, system, network, country] = client;
  if (device) session.device = device;
  if (browser) session.browser = browser;
  if (system) session.system = system;
  if (country) session.country = country;
  if (network) session.sender = { network, time: stored };
  return session;
}
