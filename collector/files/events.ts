import { DOWNLOAD, withoutRepeatedIds } from '../../contract/event.js';
import { sealOf } from '../../contract/page/seal.js';
import { SESSION_IDLE, type SessionEvent } from '../../contract/session.js';
import { firstWhere } from '../../support/arrays.js';
import type { AdmitRules } from '../admit.js';
import { admitEvent, cleanDetail } from '../events.js';
import type { Hit, VisitorKind } from './hits.js';
import { ALREADY_COVERED, EVENT, type LineCounts } from './line-counts.js';
import type { PageNamer } from './naming.js';

/** An event's hit, and why the view that it belongs to was left out, if it was. */
export interface EventHit {
  hit: Hit;
  viewDroppedAs?: string;
}

/**
 * A visit from a log, with the downloads made during it. Only its views can show that a person was there,
 * so a download neither starts a visit nor prolongs one.
 */
export function withDownloads(visit: Hit[], downloads: Hit[]): Hit[] {
  const firstFrom = (time: number) => firstWhere(downloads.length, (at) => downloads[at].time >= time);
  const during = downloads.slice(
    firstFrom(visit[0].time),
    firstFrom(visit[visit.length - 1].time + SESSION_IDLE),
  );
  return visit.concat(during).sort((a, b) => a.time - b.time);
}

/** Turns the hits of a visit's events into events, and counts what becomes of each. */
export class EventMaker {
  constructor(
    private readonly namer: PageNamer,
    private readonly lineCounts: LineCounts,
    private readonly rules: AdmitRules,
    private readonly hasTwin?: (event: SessionEvent) => boolean,
  ) {}

  eventsOf(hits: EventHit[], kind: VisitorKind): SessionEvent[] {
    const { lineCounts } = this;
    const isLog = kind === 'client';
    // A log's lines have all been counted as downloads.
    const count = (reason: string, lines = 1) => isLog || lineCounts.dropped.add(reason, lines);
    const admitted: SessionEvent[] = [];
    const goWithTheirView = new Set<SessionEvent>();
    for (const { hit, viewDroppedAs } of hits) {
      const event = this.toEvent(hit);
      if (typeof event === 'string') {
        count(event);
        continue;
      }
      // Where another source has the visit, it may still lack the order, which is worth more than a visit too many.
      const isOrder = event.value !== undefined || event.id !== undefined;
      if (isLog ? viewDroppedAs : viewDroppedAs === ALREADY_COVERED && !isOrder) goWithTheirView.add(event);
      // A file may come in many ranges, and counts once in a visit.
      if (isLog) event.id = sealOf(event.detail!, DOWNLOAD);
      admitted.push(event);
    }
    const distinct = withoutRepeatedIds(admitted);
    const events = distinct.filter((event) => !this.hasTwin?.(event) && !goWithTheirView.has(event));
    count('repeated-id', admitted.length - distinct.length);
    count(ALREADY_COVERED, distinct.length - events.length);
    count(EVENT, events.length);
    lineCounts.events += events.length;
    if (isLog) lineCounts.downloads += events.length;
    return events;
  }

  private toEvent(hit: Hit): SessionEvent | string {
    const { detail: offered, isUrlTheFile } = hit.event!;
    const place = hit.url ? this.namer.admit(hit) : undefined;
    if (typeof place === 'string') return place;
    const facts = admitEvent(hit.event!, this.rules);
    if (typeof facts === 'string') return facts;
    const [page, detail] = isUrlTheFile
      ? [place?.from, place?.page]
      : [place?.page, offered && this.detailOf(offered, hit)];
    return { ...facts, time: hit.time, ...(page && { page }), ...(detail && { detail }) };
  }

  private detailOf(text: string, { details }: Hit): string | undefined {
    return details?.isNamed && text.startsWith('/') ? this.namer.rename(text) : cleanDetail(text);
  }
}
