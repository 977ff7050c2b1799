import type { Intake, Session, View } from '../../contract/session.js';

import { admit, type AdmitRules } from '../admit.js';
import { IntakeTally } from '../tally.js';
import { type Ledger, NOT_FOUND } from './line-counts.js';

import { hashOf, type Hit, type Trail, type TrailKind } from './hits.js';
import { PageNamer } from './naming.js';
import { cutWhenIdle } from './order.js';
import { PeopleFilter } from './people.js';
import { hidesVisitors } from './sample/habits.js';

/** What one visitor's trail came to. */
export interface Outcome {
  kind: TrailKind;
  /** The visitor, or the session's given id. For a log it holds the client's address: never store it. */
  key: string;
  sessions: Session[];
  /** When the visitor acted as a robot. */
  robotSpans: { from: number; to: number }[];
}

export interface VisitOptions {
  rules: AdmitRules;
  /** Gives a reason to leave out a view at this time, such as that the tracker has counted it. */
  skip?: (time: number) => string | undefined;
}

/** Turns visitors' trails into sessions, and enters each hit in the ledger. */
export class VisitMaker {
  readonly namer: PageNamer;
  private readonly people: PeopleFilter;
  private readonly isBehindProxy: boolean;
  private readonly tally = new IntakeTally();

  /** The sample's trails must be in order. */
  constructor(
    sample: Trail[],
    private readonly ledger: Ledger,
    private readonly options: VisitOptions,
  ) {
    const clients = sample.filter(({ kind }) => kind === 'client');
    this.people = new PeopleFilter(clients);
    this.isBehindProxy = hidesVisitors(clients);

    const people = sample.map((trail) =>
      trail.kind === 'client' ? { ...trail, hits: this.people.visitsOf(trail).flat() } : trail,
    );
    this.namer = new PageNamer(people, options.rules);
  }

  get droppedParameters(): Intake['droppedParameters'] {
    return this.tally.intake().droppedParameters;
  }

  /** Faults of the set-up that show only once every trail is done. */
  get warnings(): string[] {
    const { views, dropped } = this.ledger;
    const warnings: string[] = [];
    if (dropped['other-site'] > views) {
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

  outcomeOf(trail: Trail): Outcome {
    const { kind, key, hits } = trail;
    const outcome: Outcome = { kind, key, sessions: [], robotSpans: [] };
    const runs =
      kind === 'session'
        ? [hits]
        : kind === 'visitor'
          ? cutWhenIdle(hits)
          : this.people.visitsOf(trail, this.ledger, outcome.robotSpans);
    for (const run of runs) {
      const session = this.toSession(trail, run);
      if (session) outcome.sessions.push(session);
    }
    return outcome;
  }

  private toSession({ kind, key, device }: Trail, hits: Hit[]): Session | undefined {
    const { ledger, namer } = this;
    const views: View[] = [];
    const viewsBefore = ledger.views;
    let source: string | undefined;
    for (const hit of hits) {
      const { url, time, notFound, details } = hit;
      const admitted = this.options.skip?.(time) ?? namer.admit(hit);
      if (typeof admitted === 'string') {
        ledger.drop(admitted);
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
        ledger.drop(NOT_FOUND);
      } else {
        ledger.views++;
        this.tally.watchParameters(url, view.page, namer.rules);
      }
    }
    if (views.length === 0) return undefined;
    if (ledger.views > viewsBefore) ledger.sessions++;
    const session: Session = {
      id: kind === 'session' ? key : `${hashOf(key)}-${views[0].time / 1000}`,
      views,
    };
    if (source) session.source = source;
    if (device) session.device = device;
    return session;
  }
}

const NO_RULES: AdmitRules = { origins: [], keepParameters: [] };

/** A source that a table names is cleaned as a campaign's would be. */
function admitSource(source: string): string | undefined {
  if (/^\(?(?:direct|none)\)?$/i.test(source)) return undefined;
  const admitted = admit({ url: `/?${new URLSearchParams({ utm_source: source }).toString()}` }, NO_RULES);
  return typeof admitted === 'string' ? undefined : admitted.source;
}
