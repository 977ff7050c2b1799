import { type Document, MongoServerError, MongoServerSelectionError } from 'mongodb';
import { LIMITS } from '../../contract/limits.js';
import type { Attribution, SessionEvent, View } from '../../contract/session.js';
import { DAY, MINUTE, SECOND } from '../../support/time.js';
import type { Database } from '../database.js';
import { DUPLICATE_KEY, isOutage } from '../errors.js';
import { changingDays, daysHolding, utcDayOf } from './days.js';
import {
  documentId,
  FORMAT,
  type SessionDocument,
  SESSIONS,
  type StoredView,
  type StoredVisitor,
  toStoredView,
} from './document.js';
import { eventKey, isBetterCopy, type StoredEvent, toStoredEvent } from './events.js';

/**
 * Some of a session's views, or some of its events, to be merged into whatever is stored of it. A part never
 * has both, so that a session that is full of views still takes a purchase.
 */
export interface SessionPart {
  site: string;
  session: string;
  /** The earliest of them, on our clock. */
  start: number;
  stored: number;
  client: StoredVisitor;
  via?: SessionDocument['via'];
  views: Map<string, StoredView>;
  events?: Map<string, StoredEvent>;
}

export const recordsIn = ({ views, events }: SessionPart): number => (events ?? views).size;

/** Of two copies of a view, the part keeps the one with more engaged time, as MongoDB will. */
export function addView(part: SessionPart, viewId: string, view: View, attribution: Attribution): void {
  const copy = part.views.get(viewId);
  if (!copy || (copy[0] ?? -1) < (view.engagedMs ?? -1))
    part.views.set(viewId, toStoredView(view, attribution));
}

/** `occurrence` is the same in every copy of an event. */
export function addEvent(
  { events }: SessionPart,
  occurrence: string,
  event: SessionEvent,
  browserTime?: number,
): void {
  const [key, stored] = [eventKey(event, occurrence), toStoredEvent(event, browserTime)];
  const copy = events!.get(key);
  if (!copy || isBetterCopy(stored, copy)) events!.set(key, stored);
}

type Begun = Required<Pick<SessionDocument, 'start' | 'openUntil'>>;

interface Reply {
  n: number;
  writeErrors?: { index: number; code: number; errmsg: string }[];
}

const FAILED_VALIDATION = 121;
/** A field cannot be set inside null. */
const PATH_NOT_VIABLE = 28;
const EXPECTED_ERRORS = [FAILED_VALIDATION, PATH_NOT_VIABLE, DUPLICATE_KEY];
/** A command holds 16 MB, and a character takes up to three bytes. */
const CHARACTERS_PER_COMMAND = 4_000_000;
const SESSIONS_REMEMBERED = 30_000;
/** A start that is earlier by no more than this is not worth the longer statement. */
const NETWORK_JITTER = SECOND;

/** A writer raises a session's `openUntil` when it begins it, and begins it again after this long. */
const OPEN_FOR = 10 * MINUTE;

/** In whole minutes, so that a search of the index can leap over the sessions that start too late for it. */
const openUntilOf = ({ stored }: SessionPart): number => Math.ceil((stored + OPEN_FOR) / MINUTE) * MINUTE;

/** About what a part adds to the database. */
export function bytesOf({ views, events }: SessionPart): number {
  let bytes = 0;
  for (const [viewId, [, , page, from, title, source, , , medium, campaign]] of views)
    bytes +=
      40 +
      Buffer.byteLength(
        viewId + page + (from ?? '') + (title ?? '') + (source ?? '') + (medium ?? '') + (campaign ?? ''),
      );
  for (const event of events?.values() ?? []) bytes += 50 + Buffer.byteLength(event.join(''));
  return bytes;
}

function charactersOf({ session, views, events }: SessionPart): number {
  let characters = 200 + session.length;
  for (const view of views.values()) characters += 600 + view[2].length + (view[3]?.length ?? 0);
  for (const event of events?.values() ?? []) characters += 100 + event.join('').length;
  return characters;
}

/**
 * A session without room does not match, so the upsert fails as a duplicate. Changing the collection's
 * validator instead would need `collMod`, which the `readWrite` role lacks.
 */
function toEventStatement(id: string, part: SessionPart, events: Map<string, StoredEvent>): Document {
  const { site, via, client, start, stored } = part;
  const hasRoom = { properties: { events: { maxProperties: LIMITS.eventsPerSession - events.size } } };
  return {
    q: { _id: id, $jsonSchema: hasRoom },
    u: {
      $setOnInsert: { format: FORMAT, site, via, client, start, views: null },
      $max: { stored, openUntil: openUntilOf(part) },
      $min: new Map([...events].map(([key, event]) => [`events.${key}`, event])),
    },
    upsert: true,
  };
}

/** Gives a session that has only events its first views, and with them its true start and visitor. */
function toFirstViewsStatement({ site, session, start, client, views }: SessionPart): Document {
  return { q: { _id: documentId(site, session), views: null }, u: { $set: { start, client, views } } };
}

function toStatement(id: string, part: SessionPart, isBegun: boolean): Document {
  if (part.events) return toEventStatement(id, part, part.events);
  // A Map, because an object would get a new hidden class for every view id.
  const $max = new Map<string, unknown>().set('stored', part.stored);
  for (const [viewId, view] of part.views) $max.set(`views.${viewId}`, view);
  if (isBegun) return { q: { _id: id }, u: { $max } };
  const { site, via, client, start } = part;
  if (!via) $max.set('openUntil', openUntilOf(part));
  const $setOnInsert = { format: FORMAT, site, via, client };
  return { q: { _id: id }, u: { $setOnInsert, $min: { start }, $max }, upsert: true };
}

/**
 * Merges records into sessions, so that repeats, late arrivals and races between collectors change nothing.
 *
 * mongod spends twice as long on a statement that can create a session as on one that only adds a view,
 * so the writer remembers which sessions it has begun. That is only a hint, and is checked.
 *
 * An event may come first, from a server that is not the visitor. It leaves `views` null, which makes the usual
 * statement for a view fail. So only such sessions pay for having their start and visitor put right.
 */
export class SessionWriter {
  /** In two generations, so that forgetting costs nothing. */
  private recent = new Map<string, Begun>();
  private older = new Map<string, Begun>();

  constructor(private readonly database: Database) {}

  /** Resolves once the parts are journaled, with those refused because their session is full. */
  async write(parts: SessionPart[]): Promise<SessionPart[]> {
    if (parts.length === 0) return [];
    if (
      parts.length > 1 &&
      parts.reduce((sum, part) => sum + charactersOf(part), 0) > CHARACTERS_PER_COMMAND
    ) {
      const half = parts.length >> 1;
      return [...(await this.write(parts.slice(0, half))), ...(await this.write(parts.slice(half)))];
    }
    const ids = parts.map(({ site, session }) => documentId(site, session));
    const begun = parts.map((part, index) => this.hasBegun(ids[index], part));
    let reply = await this.send(parts.map((part, index) => toStatement(ids[index], part, begun[index])));
    if (reply.n + (reply.writeErrors?.length ?? 0) < parts.length) {
      // One of them has been erased since.
      reply = await this.send(parts.map((part, index) => toStatement(ids[index], part, false)));
    }
    const full = reply.writeErrors
      ? await this.retry(reply.writeErrors.map(({ index }) => parts[index]))
      : [];
    for (const [index, part] of parts.entries()) {
      if (!begun[index] && !part.via && !part.events && !full.includes(part)) this.remember(ids[index], part);
    }
    return full;
  }

  /** Gives the parts that fail again. The others met a session without views, or lost a race to create it. */
  private async retry(parts: SessionPart[]): Promise<SessionPart[]> {
    const withViews = parts.filter(({ events }) => !events);
    for (const site of new Set(withViews.map((part) => part.site))) {
      const own = withViews.filter((part) => part.site === site);
      const days = await this.daysLeftBy(own);
      await changingDays(this.database, site, days, () => this.send(own.map(toFirstViewsStatement)));
    }
    const { writeErrors = [] } = await this.send(
      parts.map((part) => toStatement(documentId(part.site, part.session), part, false)),
    );
    return writeErrors.map(({ index }) => parts[index]);
  }

  /** First views may move a session on to a later day, and nothing in it would then tell of the day that it left. */
  private async daysLeftBy(parts: SessionPart[]): Promise<number[]> {
    const $or = parts.map(({ site, session, start }) => ({
      _id: documentId(site, session),
      views: null,
      start: { $lt: utcDayOf(start) * DAY },
    }));
    return [...(await daysHolding(this.database, { $or }))];
  }

  private hasBegun(id: string, { start, stored }: SessionPart): boolean {
    const known = this.recent.get(id) ?? this.older.get(id);
    return known !== undefined && start >= known.start - NETWORK_JITTER && stored <= known.openUntil;
  }

  private remember(id: string, part: SessionPart): void {
    if (this.recent.size >= SESSIONS_REMEMBERED)
      [this.older, this.recent] = [this.recent, new Map<string, Begun>()];
    this.recent.set(id, { start: part.start, openUntil: openUntilOf(part) });
  }

  /** The bare command: the driver's `bulkWrite` would serialize each statement twice. */
  private async send(updates: Document[], mayRetry = true): Promise<Reply> {
    const { w, j, wtimeout } = this.database.writeConcern ?? {};
    const command = { update: SESSIONS, updates, ordered: false, writeConcern: { w, j, wtimeout } };
    try {
      const reply = (await this.database.command(command, { ignoreUndefined: true })) as Reply;
      const failure = reply.writeErrors?.find(({ code }) => !EXPECTED_ERRORS.includes(code));
      if (failure) throw new MongoServerError(failure);
      return reply;
    } catch (error) {
      // The driver repeats no bare command, and this one is safe to repeat on a new primary.
      if (mayRetry && isOutage(error) && !(error instanceof MongoServerSelectionError))
        return this.send(updates, false);
      throw error;
    }
  }
}
