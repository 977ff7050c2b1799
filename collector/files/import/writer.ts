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
import { DAY } from '../../../support/time.js';
import type { VisitorKind } from '../hits.js';
import type { VisitorSessions } from '../sessions.js';
import { distinctViews, mergeSessions, viewsMissingFrom } from './merge.js';

export const viaOf = (kind: VisitorKind): Via => (kind === 'client' ? 'log' : 'table');

const spanOf = ({ views }: Session): Span => ({ from: views[0].time, to: views[views.length - 1].time });
const isFound = ({ notFound }: View) => !notFound;

/** Merges visitors' sessions into a site's, so that a repeat adds nothing and a visit may span imports. */
export class ImportWriter {
  /** Sessions that are new or have grown. */
  sessions = 0;
  alreadyStored = 0;
  overLimit = 0;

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
    const [byId, byPrefix] = await Promise.all([
      findSessionsById(this.database, this.site, givenIds),
      findSessionsByPrefix(this.database, this.site, prefixes.flat()),
    ]);
    const storedById = new Map(byId.map((session) => [session.id, [session]]));
    const storedByPrefix = new Map<string, Session[]>();
    for (const session of byPrefix) {
      const [prefix] = session.id.split('-');
      storedByPrefix.set(prefix, [...(storedByPrefix.get(prefix) ?? []), session]);
    }
    const changes: SessionChanges = { added: [], replaced: [], removed: [] };
    for (const [index, visitor] of batch.entries()) {
      const stored =
        visitor.kind === 'session'
          ? storedById.get(visitor.key)
          : prefixes[index].flatMap((prefix) => storedByPrefix.get(prefix) ?? []);
      this.plan(visitor, stored ?? [], changes);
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

  private plan(visitor: VisitorSessions, stored: Session[], changes: SessionChanges): void {
    const { kind, sessions: fresh, robotSpans } = visitor;
    const idOf =
      kind === 'session'
        ? undefined
        : (start: number) => `${this.pseudonym(visitor, Math.floor(start / DAY))}-${start.toString(36)}`;
    if (idOf) for (const session of fresh) session.id = idOf(session.views[0].time);
    // More of a log can show that what passed for a person was a robot.
    const standing = stored.filter((session) => {
      const { from, to } = spanOf(session);
      return !robotSpans.some((robot) => robot.from <= to && robot.to >= from);
    });
    const freshViews = fresh.flatMap(({ views }) => views).filter(isFound);
    const newViews =
      stored.length > 0 ? new Set(viewsMissingFrom(distinctViews(stored), freshViews)) : undefined;
    const isNew = (view: View) => newViews?.has(view) ?? isFound(view);
    if (newViews) this.alreadyStored += freshViews.length - newViews.size;

    const superseded = new Map(stored.map((session) => [session.id, session]));
    for (const session of mergeSessions(standing, fresh, idOf)) {
      this.overLimit += session.views.splice(LIMITS.viewsPerSession).filter(isNew).length;
      if (session.views.some(isNew)) this.sessions++;
      const before = superseded.get(session.id);
      superseded.delete(session.id);
      if (!before) changes.added.push([session, viaOf(kind)]);
      else if (!isDeepStrictEqual(before, session)) changes.replaced.push([session, viaOf(kind)]);
    }
    for (const id of superseded.keys()) changes.removed.push(id);
  }
}
