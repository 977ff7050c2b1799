import { DOWNLOAD, impliedView } from '../../contract/event.js';
import {
  type Attribution,
  attributionOf,
  clientOf,
  type Intake,
  type Session,
  type SessionEvent,
  type View,
} from '../../contract/session.js';
import { hashOf } from '../../support/hash.js';
import { networkOf } from '../address.js';
import type { AdmitRules, Admitted } from '../admit.js';
import { Sightings } from '../sightings.js';
import { IntakeTally } from '../tally.js';
import { doubtAboutVisitors, doubtsAboutCounts } from './doubts.js';
import { type EventHit, EventMaker, withDownloads } from './events.js';
import { type Hit, isView, type Visitor, type VisitorKind } from './hits.js';
import { ALREADY_COVERED, type LineCounts, NOT_FOUND } from './line-counts.js';
import { PageNamer } from './naming.js';
import { cutWhenIdle, cutWhereIdIsReused, REUSED_IDS, reusedId } from './order.js';
import { PeopleFilter } from './people.js';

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
  /** The same for an event. */
  hasTwin?: (event: SessionEvent) => boolean;
}

const only = (visitor: Visitor, isKept: (hit: Hit) => boolean): Visitor =>
  visitor.hits.every(isKept) ? visitor : { ...visitor, hits: visitor.hits.filter(isKept) };

/** Turns visitors' hits into sessions, and counts what becomes of each. */
export class SessionMaker {
  readonly namer: PageNamer;
  readonly sightings = new Sightings();
  private readonly people: PeopleFilter;
  private readonly events: EventMaker;
  private readonly doubtAboutVisitors?: string;
  private readonly tally = new IntakeTally();

  /** The hits of the sample's visitors must be in order. */
  constructor(
    sample: Visitor[],
    private readonly lineCounts: LineCounts,
    private readonly options: SessionOptions,
    ignoresCase: boolean,
  ) {
    // Events say nothing of how people browse or how pages are named, unless they are all there is.
    const hasViews = sample.some(({ kind, hits }) => kind === 'client' || hits.some(isView));
    const browsing = sample.map((visitor) => only(visitor, hasViews ? isView : ({ url }) => url !== ''));
    const clients = browsing.filter(({ kind, hits }) => kind === 'client' && hits.length > 0);
    this.people = new PeopleFilter(clients, options.rules.origins);
    this.doubtAboutVisitors = doubtAboutVisitors(browsing);

    const people = browsing.map((visitor) =>
      visitor.kind === 'client' ? { ...visitor, hits: this.people.visitsOf(visitor).flat() } : visitor,
    );
    this.namer = new PageNamer(people, options.rules, ignoresCase);
    this.events = new EventMaker(this.namer, lineCounts, options.rules, options.hasTwin);
  }

  get droppedParameters(): Intake['droppedParameters'] {
    return this.tally.intake().droppedParameters;
  }

  /** Faults of the set-up that show only once every visitor is done. */
  get warnings(): string[] {
    const doubts = doubtsAboutCounts(this.lineCounts, this.namer.hosts);
    return this.doubtAboutVisitors ? [...doubts, this.doubtAboutVisitors] : doubts;
  }

  sessionsOf(visitor: Visitor): VisitorSessions {
    const { kind, key, hits } = visitor;
    const made: VisitorSessions = { kind, key, sessions: [], robotSpans: [] };
    const runs =
      kind === 'session'
        ? cutWhereIdIsReused(hits)
        : kind === 'visitor'
          ? cutWhenIdle(hits)
          : this.visitsInLog(visitor, made.robotSpans);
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

  private visitsInLog(visitor: Visitor, robotSpans: VisitorSessions['robotSpans']): Hit[][] {
    const browsing = only(visitor, isView);
    const visits = this.people.visitsOf(browsing, this.lineCounts, robotSpans);
    if (browsing === visitor) return visits;
    const downloads = visitor.hits.filter(({ event }) => event);
    this.lineCounts.dropped.add(DOWNLOAD, downloads.length);
    return visits.map((visit) => withDownloads(visit, downloads));
  }

  private toSession({ kind, key, device, traits }: Visitor, hits: Hit[]): Session | undefined {
    const { lineCounts, namer } = this;
    const { sealKey = '' } = this.options.rules;
    const views: View[] = [];
    const viewsBefore = lineCounts.views;
    const eventHits: EventHit[] = [];
    let attribution: Attribution | undefined;
    let viewDroppedAs: string | undefined;
    let isFirstView = true;
    for (const hit of hits) {
      if (hit.event) {
        eventHits.push({ hit, viewDroppedAs });
        continue;
      }
      const { url, time, notFound, details } = hit;
      let admitted: Admitted | string = namer.admit(hit);
      if (typeof admitted !== 'string' && this.options.isCovered?.(admitted.page, time))
        admitted = ALREADY_COVERED;
      viewDroppedAs = typeof admitted === 'string' ? admitted : undefined;
      // Events that come before any view belong to the first.
      if (isFirstView) for (const early of eventHits) early.viewDroppedAs = viewDroppedAs;
      isFirstView = false;
      if (typeof admitted === 'string') {
        lineCounts.dropped.add(admitted);
        continue;
      }
      const view: View = { page: admitted.page, time };
      const from = details?.from ? namer.rename(details.from) : admitted.from;
      if (from !== undefined) view.from = from;
      if (admitted.title) view.title = admitted.title;
      if (details?.engagedMs !== undefined) view.engagedMs = details.engagedMs;
      if (details?.prefetches) view.prefetches = details.prefetches;
      if (details?.prefetched) view.prefetched = true;
      attribution ??= admitted;
      views.push(view);
      if (notFound) {
        view.notFound = true;
        lineCounts.dropped.add(NOT_FOUND);
      } else {
        lineCounts.views++;
        if (admitted.realName)
          this.sightings.note(admitted, kind === 'client' ? networkOf(key.split(' ')[0]) : key, sealKey);
        this.tally.watchParameters(url, view.page, namer.rules, namer.arrivalTags);
      }
    }
    const events = eventHits.length > 0 ? this.events.eventsOf(eventHits, kind) : [];
    if (views.length === 0) {
      if (events.length === 0) return undefined;
      views.push(impliedView(events));
      const entry = hits[0].url ? namer.admit(hits[0]) : undefined;
      attribution = typeof entry === 'object' ? entry : hits[0].details?.tags;
    }
    if (lineCounts.views > viewsBefore) lineCounts.sessions++;
    const session: Session = {
      id: kind === 'session' ? key : `${hashOf(key)}-${views[0].time / 1000}`,
      views,
      ...(attribution && attributionOf(attribution)),
    };
    if (events.length > 0) session.events = events;
    return Object.assign(session, clientOf({ device, ...traits }));
  }
}
