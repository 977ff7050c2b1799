import type { Intake, Session, View } from '../../contract/session.js';
import { SESSION_IDLE } from '../../contract/time.js';
import { admit, type AdmitRules } from '../admit.js';
import { IntakeTally } from '../tally.js';
import { type Ledger, NOT_FOUND } from './ledger.js';
import { pathOf, targetOf, toLocation } from './locations.js';
import { PageNamer } from './naming.js';
import { polledUrls, robotReason } from './robots.js';
import { browsersLoadAssets, embeddedPaths, hidesVisitors } from './survey/habits.js';
import { hashOf, type Hit, type Trail, type TrailKind } from './trails.js';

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

const byTime = (a: Hit, b: Hit) => a.time - b.time;

/**
 * A table's rows of equal time keep their order. A log's lines are written as requests end, and may
 * straddle two files, so theirs is settled by what they say: a page comes after the one that refers to it.
 */
export function putInOrder({ kind, hits }: Trail): void {
  if (hits.every((hit, index) => index === 0 || hits[index - 1].time < hit.time)) return;
  if (kind !== 'client') return void hits.sort(byTime);
  const spelling = ({ url, referrer }: Hit) => `${url} ${referrer}`;
  hits.sort((a, b) => byTime(a, b) || (spelling(a) < spelling(b) ? -1 : 1));
  for (let start = 0, end = 1; start < hits.length; start = end++) {
    while (hits[end]?.time === hits[start].time) end++;
    if (end - start < 2 || end - start > 20) continue;
    const tied = hits.slice(start, end);
    const referrers = new Map(tied.map((hit) => [hit, targetOf(toLocation(hit.referrer ?? '') ?? ' ')]));
    const waits = (hit: Hit) =>
      tied.some((other) => other !== hit && targetOf(other.url) === referrers.get(hit));
    for (let at = start; at < end; at++)
      [hits[at]] = tied.splice(
        Math.max(
          0,
          tied.findIndex((hit) => !waits(hit)),
        ),
        1,
      );
  }
}

/** Cuts what is in order of time wherever 30 idle minutes pass. */
export function cutWhenIdle<Item extends { time: number }>(items: Item[]): Item[][] {
  const runs: Item[][] = [];
  for (const [index, item] of items.entries()) {
    if (index === 0 || item.time - items[index - 1].time >= SESSION_IDLE) runs.push([]);
    runs[runs.length - 1].push(item);
  }
  return runs;
}

/** Turns visitors' trails into sessions, and enters each hit in the ledger. */
export class VisitMaker {
  readonly namer: PageNamer;
  private readonly embedded: Set<string>;
  private readonly assetsAreLogged: boolean;
  private readonly isBehindProxy: boolean;
  private readonly tally = new IntakeTally();

  /** The sample's trails must be in order. */
  constructor(
    sample: Trail[],
    private readonly ledger: Ledger,
    private readonly options: VisitOptions,
  ) {
    const clients = sample.filter(({ kind }) => kind === 'client');
    this.embedded = embeddedPaths(clients);
    this.isBehindProxy = hidesVisitors(clients);
    this.assetsAreLogged = browsersLoadAssets(clients);
    const people = sample.map((trail) =>
      trail.kind === 'client' ? { ...trail, hits: this.visitsOfPeople(trail).flat() } : trail,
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
          : this.visitsOfPeople(trail, outcome);
    for (const run of runs) {
      const session = this.toSession(trail, run);
      if (session) outcome.sessions.push(session);
    }
    return outcome;
  }

  /** Without an outcome, this is a trial that counts nothing. */
  private visitsOfPeople(trail: Trail, outcome?: Outcome): Hit[][] {
    const ledger = outcome && this.ledger;
    const without = (hits: Hit[], reason: string, isDropped: (hit: Hit) => boolean) => {
      const kept = hits.filter((hit) => !isDropped(hit));
      ledger?.drop(reason, hits.length - kept.length);
      return kept;
    };
    const reject = (visit: Hit[]) =>
      outcome?.robotSpans.push({ from: visit[0].time, to: visit[visit.length - 1].time });
    let { hits } = trail;
    if (this.embedded.size > 0) hits = without(hits, 'asset', ({ url }) => this.embedded.has(pathOf(url)));
    const polled = polledUrls(hits);
    if (polled) {
      cutWhenIdle(hits).forEach(reject);
      hits = without(hits, 'monitor', ({ url }) => polled.has(url));
    }
    return cutWhenIdle(hits).filter((visit) => {
      const reason = robotReason(trail, visit, this.assetsAreLogged);
      if (!reason) return true;
      ledger?.drop(reason, visit.length);
      reject(visit);
      return false;
    });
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
