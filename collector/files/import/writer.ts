import { hash } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import { LIMITS } from '../../../contract/limits.js';
import { type Session, SESSION_IDLE, type View } from '../../../contract/session.js';
import type { Database } from '../../../store/database.js';
import {
  changeSessions,
  findSessionsById,
  findSessionsByPrefix,
  type SessionChanges,
  type Span,
  type Via,
} from '../../../store/sessions/imports.js';
import { countryAt } from '../../../support/countries.js';
import { DAY } from '../../../support/time.js';
import { networkOf } from '../../address.js';
import type { VisitorKind } from '../hits.js';
import { reusedId, reusedPrefix } from '../order.js';
import type { VisitorSessions } from '../sessions.js';
import { distinct, eventsOf, mergeSessions, missingFrom, recordedViews } from './merge.js';

export const viaOf = (kind: VisitorKind): Via => (kind === 'client' ? 'log' : 'table');

const spanOf = ({ views, events }: Session): Span => ({
  from: Math.min(views[0].time, events?.[0].time ?? Infinity),
  to: Math.max(views[views.length - 1].time, events?.at(-1)?.time ?? 0),
});
const touches = (a: Span, b: Span): boolean => a.from - b.to < SESSION_IDLE && b.from - a.to < SESSION_IDLE;
const isFound = ({ notFound, implied }: View) => !notFound && !implied;

/** Merges visitors' sessions into a site's, so that a repeat adds nothing and a visit may span imports. */
export class ImportWriter {
  /** Sessions that are new or have grown. */
  sessions = 0;
  alreadyStored = 0;
  overLimit = 0;
  /** Events that were not stored before. */
  events = 0;
  hasCutEvents = false;
  hasMetReusedIds = false;

  constructor(
    private readonly database: Database,
    private readonly site: string,
    private readonly secret: string,
    /** Without an earlier import near this one's time, there is nothing to look up. */
    private readonly mayMeetStored: boolean,
  ) {}

  async write(batch: VisitorSessions[]): Promise<void> {
    const prefixes = batch.map((visitor) => this.prefixesOf(visitor));
    const givenIds = batch.filter(({ kind }) => kind === 'session').map(({ key }) => key);
    const byId = await findSessionsById(this.database, this.site, givenIds);
    // Only an id that is taken can have been used again.
    const reused = byId.map(({ id }) => reusedPrefix(id));
    const byPrefix = await findSessionsByPrefix(this.database, this.site, [...prefixes.flat(), ...reused]);
    const storedById = new Map(byId.map((session) => [session.id, [session]]));
    const storedByPrefix = new Map<string, Session[]>();
    for (const session of byPrefix) {
      const prefix = session.id.slice(0, session.id.lastIndexOf('-'));
      storedByPrefix.set(prefix, [...(storedByPrefix.get(prefix) ?? []), session]);
    }
    const changes: SessionChanges = { added: [], replaced: [], removed: [] };
    for (const [index, visitor] of batch.entries()) {
      const under = (prefix: string) => storedByPrefix.get(prefix) ?? [];
      if (visitor.kind !== 'session') this.plan(visitor, prefixes[index].flatMap(under), changes);
      else
        this.planGivenId(
          visitor,
          [...(storedById.get(visitor.key) ?? []), ...under(reusedPrefix(visitor.key))],
          changes,
        );
    }
    await changeSessions(this.database, this.site, changes);
  }

  /** It changes each day, so that stored sessions do not show who came back. */
  private pseudonym({ kind, key }: VisitorSessions, day: number): string {
    return hash('sha256', `${this.secret} ${this.site} ${day} ${kind} ${key}`).slice(0, 14);
  }

  /** Where stored sessions that touch this visitor's may be. One may have begun the day before. */
  private prefixesOf(visitor: VisitorSessions): string[] {
    if (visitor.kind === 'session' || !this.mayMeetStored) return [];
    const days = new Set<number>();
    for (const { from, to } of [...visitor.sessions.map(spanOf), ...visitor.robotSpans]) {
      for (let day = Math.floor(from / DAY) - 1; day * DAY <= to + SESSION_IDLE; day++) days.add(day);
    }
    return [...days].map((day) => this.pseudonym(visitor, day));
  }

  /** Of the stored sessions with its id, a session joins only one that it touches in time. */
  private planGivenId(visitor: VisitorSessions, stored: Session[], changes: SessionChanges): void {
    const taken = new Set(stored.map(({ id }) => id));
    const joining = new Map<Session, Session[]>(stored.map((session) => [session, []]));
    for (const session of visitor.sessions) {
      const same = stored.find((other) => touches(spanOf(other), spanOf(session)));
      if (same) {
        joining.get(same)!.push(session);
        continue;
      }
      if (taken.has(session.id)) {
        session.id = reusedId(visitor.key, session.views[0].time);
        this.hasMetReusedIds = true;
      }
      this.plan({ ...visitor, sessions: [session] }, [], changes);
    }
    for (const [session, sessions] of joining)
      if (sessions.length > 0) this.plan({ ...visitor, sessions }, [session], changes);
  }

  private plan(visitor: VisitorSessions, stored: Session[], changes: SessionChanges): void {
    const { kind, sessions: fresh, robotSpans } = visitor;
    const idOf =
      kind === 'session'
        ? undefined
        : (start: number) => `${this.pseudonym(visitor, Math.floor(start / DAY))}-${start.toString(36)}`;
    if (idOf) for (const session of fresh) session.id = idOf(session.views[0].time);
    // The address itself is not kept, even masked.
    const country = kind === 'client' ? countryAt(networkOf(visitor.key.split(' ')[0])) : undefined;
    if (country) for (const session of fresh) session.country = country;
    // More of a log can show that what passed for a person was a robot.
    const standing = stored.filter((session) => {
      const { from, to } = spanOf(session);
      return !robotSpans.some((robot) => robot.from <= to && robot.to >= from);
    });
    const freshViews = fresh.flatMap(({ views }) => views).filter(isFound);
    const newViews =
      stored.length > 0 ? new Set(missingFrom(distinct(stored, recordedViews), freshViews)) : undefined;
    const isNew = (view: View) => newViews?.has(view) ?? isFound(view);
    if (newViews) this.alreadyStored += freshViews.length - newViews.size;
    const newEvents = new Set(missingFrom(distinct(stored, eventsOf), fresh.flatMap(eventsOf)));

    const superseded = new Map(stored.map((session) => [session.id, session]));
    for (const session of mergeSessions(kind, standing, fresh, idOf)) {
      this.overLimit += session.views.splice(LIMITS.viewsPerSession).filter(isNew).length;
      if (session.events?.splice(LIMITS.eventsPerSession).length) this.hasCutEvents = true;
      const addedEvents = eventsOf(session).filter((event) => newEvents.has(event)).length;
      this.events += addedEvents;
      if (addedEvents > 0 || session.views.some(isNew)) this.sessions++;
      const before = superseded.get(session.id);
      superseded.delete(session.id);
      if (!before) changes.added.push([session, viaOf(kind)]);
      else if (!isDeepStrictEqual(before, session)) changes.replaced.push([session, viaOf(kind)]);
    }
    for (const id of superseded.keys()) changes.removed.push(id);
  }
}
