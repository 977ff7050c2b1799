import { impliedView, withoutRepeatedIds } from '../../contract/event.js';
import type { Intake, Session, SessionEvent, View } from '../../contract/session.js';
import { hashOf } from '../../support/hash.js';
import { networkOf } from '../address.js';
import { Sightings } from '../sightings.js';
import { cutWhereIdIsReused, REUSED_IDS, reusedId } from './order.js';

import { admit, type AdmitRules } from '../admit.js';
import { admitEvent } from '../events.js';
import { IntakeTally } from '../tally.js';
import { EVENT, type LineCounts, NOT_FOUND } from './line-counts.js';

import type { Hit, Visitor, VisitorKind } from './hits.js';
import { PageNamer } from './naming.js';
import { cutWhenIdle } from './order.js';
import { PeopleFilter } from './people.js';
import { hidesVisitors } from './sample/habits.js';

/** What one visitor's hits came to. */
export interface VisitorSessions {
  kind: VisitorKind;
  /** The visitor, or the session's given id. For a log it holds the client's address: never store it. */
  key: string;
  sessions: Session[];
  /** When the visitor acted as a robot. */
  robotSpans: { from: number; to: number }[];
}

export interface SessionOptions {
  rules: AdmitRules;
  /** Whether a view has been counted in another way, such as by the tracker. */
  isCovered?: (page: string, time: number) => boolean;
}

const isView = ({ event }: Hit) => !event;

/** Turns visitors' hits into sessions, and counts what becomes of each. */
export class SessionMaker {
  readonly namer: PageNamer;
  readonly sightings = new Sightings();
  private readonly people: PeopleFilter;
  private readonly isBehindProxy: boolean;
  private readonly tally = new IntakeTally();

  /** The hits of the sample's visitors must be in order. */
  constructor(
    sample: Visitor[],
    private readonly lineCounts: LineCounts,
    private readonly options: SessionOptions,
  ) {
    const clients = sample.filter(({ kind }) => kind === 'client');
    this.people = new PeopleFilter(clients);
    this.isBehindProxy = hidesVisitors(clients);

    // Events say nothing of how pages are named, unless they are all there is.
    const hasViews = sample.some(({ hits }) => hits.some(isView));
    const people = sample.map((visitor) =>
      visitor.kind === 'client'
        ? { ...visitor, hits: this.people.visitsOf(visitor).flat() }
        : { ...visitor, hits: visitor.hits.filter(hasViews ? isView : ({ url }) => url) },
    );
    this.namer = new PageNamer(people, options.rules);
  }

  get droppedParameters(): Intake['droppedParameters'] {
    return this.tally.intake().droppedParameters;
  }

  /** Faults of the set-up that show only once every visitor is done. */
  get warnings(): string[] {
    const { views, dropped } = this.lineCounts;
    const warnings: string[] = [];
    if (dropped.of('other-site') > views) {
      const hosts = this.namer.hosts.slice(0, 3).join(', ');
      warnings.push(
        `Most views were left out as another site's (${hosts}); if that is this site, add it to the origins.`,
      );
    }
    if (this.isBehindProxy) {
      warnings.push(
        'Nearly every view comes from one address, as behind a proxy, so visitors are mixed up; log X-Forwarded-For.',
      );
    }
    return warnings;
  }

  sessionsOf(visitor: Visitor): VisitorSessions {
    const { kind, key, hits } = visitor;
    const made: VisitorSessions = { kind, key, sessions: [], robotSpans: [] };
    const runs =
      kind === 'session'
        ? cutWhereIdIsReused(hits)
        : kind === 'visitor'
          ? cutWhenIdle(hits)
          : this.people.visitsOf(visitor, this.lineCounts, made.robotSpans);
    for (const run of runs) {
      const session = this.toSession(visitor, run);
      if (!session) continue;
      if (kind === 'session' && made.sessions.length > 0) {
        session.id = reusedId(key, session.views[0].time);
        this.lineCounts.notice(REUSED_IDS);
      }
      made.sessions.push(session);
    }
    return made;
  }

  private toSession({ kind, key, device }: Visitor, hits: Hit[]): Session | undefined {
    const { lineCounts, namer } = this;
    const { sealKey = '' } = this.options.rules;
    const views: View[] = [];
    const viewsBefore = lineCounts.views;
    let source: string | undefined;
    for (const hit of hits) {
      if (hit.event) continue;
      const { url, time, notFound, details } = hit;
      const admitted = namer.admit(hit);
      if (typeof admitted === 'string') {
        lineCounts.dropped.add(admitted);
        continue;
      }
      if (this.options.isCovered?.(admitted.page, time)) {
        lineCounts.dropped.add('already-covered');
        continue;
      }
      const view: View = { page: admitted.page, time };
      const from = details?.from ? namer.rename(details.from) : admitted.from;
      if (from !== undefined) view.from = from;
      if (admitted.title) view.title = admitted.title;
      if (details?.engagedMs !== undefined) view.engagedMs = details.engagedMs;
      if (details?.prefetches) view.prefetches = details.prefetches;
      if (details?.prefetched) view.prefetched = true;
      if (views.length === 0) source = details?.source ? admitSource(details.source) : admitted.source;
      views.push(view);
      if (notFound) {
        view.notFound = true;
        lineCounts.dropped.add(NOT_FOUND);
      } else {
        lineCounts.views++;
        if (admitted.realName)
          this.sightings.note(admitted, kind === 'client' ? networkOf(key.split(' ')[0]) : key, sealKey);
        this.tally.watchParameters(url, view.page, namer.rules);
      }
    }
    const events = this.eventsOf(hits);
    if (views.length === 0) {
      if (events.length === 0) return undefined;
      views.push(impliedView(events));
    }
    if (lineCounts.views > viewsBefore) lineCounts.sessions++;
    const session: Session = {
      id: kind === 'session' ? key : `${hashOf(key)}-${views[0].time / 1000}`,
      views,
    };
    if (events.length > 0) session.events = events;
    if (source) session.source = source;
    if (device) session.device = device;
    return session;
  }

  private eventsOf(hits: Hit[]): SessionEvent[] {
    const { lineCounts, namer } = this;
    const admitted: SessionEvent[] = [];
    for (const hit of hits) {
      if (!hit.event) continue;
      const place = hit.url ? namer.admit(hit) : undefined;
      const facts = admitEvent(hit.event, this.options.rules);
      if (typeof place === 'string') lineCounts.dropped.add(place);
      else if (typeof facts === 'string') lineCounts.dropped.add(facts);
      else admitted.push({ ...facts, time: hit.time, ...(place && { page: place.page }) });
    }
    const events = withoutRepeatedIds(admitted);
    lineCounts.dropped.add('repeated-id', admitted.length - events.length);
    lineCounts.dropped.add(EVENT, events.length);
    lineCounts.events += events.length;
    return events;
  }
}

const NO_RULES: AdmitRules = { origins: [], keepParameters: [] };

/** A source that a table names is cleaned as a campaign's would be. */
function admitSource(source: string): string | undefined {
  if (/^\(?(?:direct|none)\)?$/i.test(source)) return undefined;
  const admitted = admit({ url: `/?${new URLSearchParams({ utm_source: source }).toString()}` }, NO_RULES);
  return typeof admitted === 'string' ? undefined : admitted.source;
}
