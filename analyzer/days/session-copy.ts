// A day's sessions with nothing left out, in columns. Opening these takes a tenth of the time of reading documents.
import type { Device, Session, SessionEvent, View } from '../../contract/session.js';
import type { DatedSession } from '../../store/sessions/days.js';
import { type IdColumn, lists, narrow } from '../../support/columns.js';
import { Interner } from '../../support/interner.js';
import { pack, unpack } from '../../support/packing.js';

/** A copy of another format is made again, so a change here needs only a new number. */
const FORMAT = 1;
const SESSION_TEXTS = ['source', 'medium', 'campaign', 'device', 'browser', 'system', 'country'] as const;
const VIEW_TEXTS = ['page', 'from', 'title'] as const;
const Flag = { notFound: 1, prefetched: 2, implied: 4, isEngagementKnown: 8 } as const;

/** A text is one more than its index in `texts`, and zero where it is absent. */
interface SessionCopy {
  format: number;
  texts: string[];
  ids: string[];
  sessions: Record<(typeof SESSION_TEXTS)[number] | 'network' | 'viewCount', IdColumn> &
    Record<'start' | 'sentAt', Float64Array>;
  views: Record<(typeof VIEW_TEXTS)[number] | 'flags' | 'prefetches', IdColumn> &
    Record<'time' | 'engagedMs', Float64Array>;
  /** By session, for those that have any. */
  events: Record<number, SessionEvent[] | undefined>;
}

const narrowed = <Name extends string>(columns: Record<Name, number[]>) =>
  Object.fromEntries(
    Object.entries<number[]>(columns).map(([name, list]) => [name, narrow(new Int32Array(list))]),
  ) as Record<Name, IdColumn>;

export class SessionCopier {
  private readonly texts = new Interner();
  private readonly ids: string[] = [];
  private readonly sessions = lists(...SESSION_TEXTS, 'network', 'viewCount');
  private readonly views = lists(...VIEW_TEXTS, 'flags', 'prefetches');
  private readonly times = lists('start', 'sentAt', 'time', 'engagedMs');
  private readonly events: SessionCopy['events'] = {};

  add({ session, start }: DatedSession): void {
    const { sessions, views, times } = this;
    // A caller may go on to change the session.
    if (session.events) this.events[this.ids.length] = session.events.map((event) => ({ ...event }));
    this.ids.push(session.id);
    for (const field of SESSION_TEXTS) sessions[field].push(this.idOf(session[field]));
    sessions.network.push(this.idOf(session.sender?.network));
    sessions.viewCount.push(session.views.length);
    times.start.push(start);
    times.sentAt.push(session.sender?.time ?? 0);
    for (const {
      page,
      from,
      title,
      time,
      engagedMs,
      prefetches = 0,
      notFound,
      prefetched,
      implied,
    } of session.views) {
      views.page.push(this.idOf(page));
      views.from.push(this.idOf(from));
      views.title.push(this.idOf(title));
      views.prefetches.push(prefetches);
      views.flags.push(
        (notFound ? Flag.notFound : 0) |
          (prefetched ? Flag.prefetched : 0) |
          (implied ? Flag.implied : 0) |
          (engagedMs === undefined ? 0 : Flag.isEngagementKnown),
      );
      times.time.push(time);
      times.engagedMs.push(engagedMs ?? 0);
    }
  }

  finish(): Uint8Array {
    const { start, sentAt, time, engagedMs } = this.times;
    return pack({
      format: FORMAT,
      texts: this.texts.names,
      ids: this.ids,
      sessions: {
        ...narrowed(this.sessions),
        start: new Float64Array(start),
        sentAt: new Float64Array(sentAt),
      },
      views: {
        ...narrowed(this.views),
        time: new Float64Array(time),
        engagedMs: new Float64Array(engagedMs),
      },
      events: this.events,
    } satisfies SessionCopy);
  }

  private idOf(text: string | undefined): number {
    return text === undefined ? 0 : this.texts.idOf(text) + 1;
  }
}

// Naming every field makes the type checker point here when one is added.
function* sessionsIn({ texts, ids, sessions, views, events }: SessionCopy): Generator<DatedSession> {
  const text = [undefined, ...texts];
  for (let index = 0, view = 0; index < ids.length; index++) {
    const own: View[] = [];
    for (const end = view + sessions.viewCount[index]; view < end; view++) {
      const flags = views.flags[view];
      own.push({
        page: text[views.page[view]]!,
        time: views.time[view],
        from: text[views.from[view]],
        title: text[views.title[view]],
        engagedMs: flags & Flag.isEngagementKnown ? views.engagedMs[view] : undefined,
        prefetches: views.prefetches[view] || undefined,
        notFound: flags & Flag.notFound ? true : undefined,
        prefetched: flags & Flag.prefetched ? true : undefined,
        implied: flags & Flag.implied ? true : undefined,
      } satisfies Record<keyof View, unknown>);
    }
    const network = text[sessions.network[index]];
    const session = {
      id: ids[index],
      views: own,
      events: events[index],
      source: text[sessions.source[index]],
      medium: text[sessions.medium[index]],
      campaign: text[sessions.campaign[index]],
      device: text[sessions.device[index]] as Device | undefined,
      browser: text[sessions.browser[index]],
      system: text[sessions.system[index]],
      country: text[sessions.country[index]],
      sender: network === undefined ? undefined : { network, time: sessions.sentAt[index] },
    } satisfies Record<keyof Session, unknown>;
    yield { session, start: sessions.start[index] };
  }
}

/** Undefined for another format, or for a copy that has not this many sessions. */
export function openSessionCopy(bytes: Uint8Array, count: number): Iterable<DatedSession> | undefined {
  const copy = unpack(bytes) as SessionCopy;
  return copy.format === FORMAT && copy.ids.length === count ? sessionsIn(copy) : undefined;
}
