// A day as it is stored. It keeps names as the sessions do, so that it outlasts any change to how they are shown.
import { channelOf, sourceName } from '../../../contract/channel.js';
import { impliedView } from '../../../contract/event.js';
import type { Attribution, Session, View } from '../../../contract/session.js';
import { firstWhere } from '../../../support/arrays.js';
import { type IdColumn, lists, narrow } from '../../../support/columns.js';
import { hashOf } from '../../../support/hash.js';
import { Interner } from '../../../support/interner.js';
import { pack, unpack } from '../../../support/packing.js';
import { NO_CAMPAIGN } from '../traffic/index.js';
import type { DayColumns } from './day.js';
import { toDwell } from './paths.js';
import type { Catalog } from './select.js';

/** A day of another format is packed again, so a change here needs only a new number. */
const FORMAT = 1;
const UNKNOWN = 'unknown';
const LONGEST_ENGAGED = 2 ** 32 - 1;

export interface PackedDay extends Pick<DayColumns, 'key' | 'start' | 'implied'> {
  format: number;
  pages: string[];
  eventNames: string[];
  origins: Attribution[];
  clients: Record<'device' | 'browser' | 'system' | 'country', string>[];
  /** By visit: indexes in those two lists. */
  origin: IdColumn;
  client: IdColumn;
  views: Omit<DayColumns['views'], 'items'> & { page: IdColumn };
  events: Omit<DayColumns['events'], 'name'> & { name: IdColumn };
}

/** 53 bits, which a number holds exactly. */
export const keyOfSession = (id: string): number => hashOf(id) * 2 ** 21 + (hashOf(id, 0x9e3779b9) >>> 11);

/** Numbers the distinct values of a few fields. */
class Combinations<Item> {
  readonly items: Item[] = [];
  private readonly keys = new Interner();

  idOf(key: string, item: Item): number {
    const id = this.keys.idOf(key);
    this.items[id] ??= item;
    return id;
  }
}

/** Takes a day's sessions, oldest first. One that met nothing but missing pages, and sent no event, is no visit. */
export class DayPacker {
  private readonly pages = new Interner();
  private readonly eventNames = new Interner();
  private readonly origins = new Combinations<PackedDay['origins'][number]>();
  private readonly clients = new Combinations<PackedDay['clients'][number]>();
  private readonly visits = lists('key', 'start', 'implied', 'origin', 'client', 'viewsEnd', 'eventsEnd');
  private readonly views = lists('page', 'back', 'engagedMs', 'dwell');
  private readonly events = lists('name', 'viewsBefore', 'value');
  /** By page. */
  private readonly latestView: number[] = [];

  add(session: Session, start: number, country = UNKNOWN): void {
    const { visits, views, events } = this;
    const { source, medium, campaign, device = UNKNOWN, browser = UNKNOWN, system = UNKNOWN } = session;
    let all = session.views;
    if (all.every(({ notFound }) => notFound)) {
      if (!session.events?.length) return;
      all = [impliedView(session.events)];
    }
    const found = this.addViews(all);
    for (const { name, time, value = 0 } of session.events ?? []) {
      events.name.push(this.eventNames.idOf(name));
      events.viewsBefore.push(firstWhere(found.length, (view) => found[view].time > time));
      events.value.push(value);
    }
    visits.key.push(keyOfSession(session.id));
    visits.start.push(start);
    visits.implied.push(Number(found[0].implied === true));
    visits.origin.push(
      this.origins.idOf(JSON.stringify([source, medium, campaign]), { source, medium, campaign }),
    );
    visits.client.push(
      this.clients.idOf(`${device}\n${browser}\n${system}\n${country}`, { device, browser, system, country }),
    );
    visits.viewsEnd.push(views.page.length);
    visits.eventsEnd.push(events.name.length);
  }

  /** Gives those that it took. */
  private addViews(all: View[]): View[] {
    const { views, pages, latestView } = this;
    const first = views.page.length;
    const isRecorded = ({ notFound, implied }: View) => !notFound && !implied;
    const hasRecorded = all.some(isRecorded);
    return all.filter((view, index) => {
      if (hasRecorded ? !isRecorded(view) : view.notFound || views.page.length > first) return false;
      const at = views.page.length;
      const opener = view.from === undefined ? -1 : (latestView[pages.find(view.from) ?? -1] ?? -1);
      const page = pages.idOf(view.page);
      latestView[page] = at;
      views.page.push(page);
      views.back.push(opener >= first ? at - opener : 0);
      views.engagedMs.push(Math.min(LONGEST_ENGAGED, Math.max(0, Math.round(view.engagedMs ?? 0))));
      views.dwell.push(toDwell((view.engagedMs ?? (all[index + 1]?.time ?? view.time) - view.time) / 1000));
      return true;
    });
  }

  finish(): PackedDay {
    const { visits, views, events } = this;
    const ids = (list: number[]) => narrow(new Int32Array(list));
    return {
      format: FORMAT,
      pages: this.pages.names,
      eventNames: this.eventNames.names,
      origins: this.origins.items,
      clients: this.clients.items,
      key: new Float64Array(visits.key),
      start: new Float64Array(visits.start),
      implied: new Uint8Array(visits.implied),
      origin: ids(visits.origin),
      client: ids(visits.client),
      views: {
        offsets: new Uint32Array([0].concat(visits.viewsEnd)),
        page: ids(views.page),
        back: new Uint16Array(views.back),
        engagedMs: new Uint32Array(views.engagedMs),
        dwell: new Uint8Array(views.dwell),
      },
      events: {
        offsets: new Uint32Array([0].concat(visits.eventsEnd)),
        name: ids(events.name),
        viewsBefore: new Uint16Array(events.viewsBefore),
        value: new Float64Array(events.value),
      },
    };
  }
}

export const packDay: (day: PackedDay) => Uint8Array = pack;

/** Undefined for another format. */
export function unpackDay(bytes: Uint8Array): PackedDay | undefined {
  const day = unpack(bytes) as PackedDay;
  return day.format === FORMAT ? day : undefined;
}

function translate(column: IdColumn, idOf: number[]): Int32Array {
  const [ids, table] = [new Int32Array(column), new Int32Array(idOf)];
  for (let index = 0; index < ids.length; index++) ids[index] = table[ids[index]];
  return ids;
}

/** Puts a day into a catalog's ids. `pageId` takes a page's stored name. */
export function openDay(
  packed: PackedDay,
  catalog: Pick<Catalog, 'labels' | 'events'>,
  pageId: (stored: string) => number,
): DayColumns {
  const { key, start, implied, origins, origin, clients, client, events } = packed;
  const { page, offsets, back, engagedMs: engagedInView, dwell } = packed.views;
  const labelled = <Item>(column: IdColumn, items: Item[], nameOf: (item: Item) => string) =>
    translate(
      column,
      items.map((item) => catalog.labels.idOf(nameOf(item))),
    );
  const items = translate(page, packed.pages.map(pageId));
  const isOnePage = new Uint8Array(start.length).fill(1);
  const engagedMs = new Float64Array(start.length);
  for (let visit = 0; visit < start.length; visit++) {
    for (let view = offsets[visit]; view < offsets[visit + 1]; view++) {
      engagedMs[visit] += engagedInView[view];
      if (items[view] !== items[offsets[visit]]) isOnePage[visit] = 0;
    }
  }
  const eventIds = packed.eventNames.map((name) => catalog.events.names.idOf(name));
  return {
    key,
    start,
    implied,
    isOnePage,
    engagedMs,
    channel: labelled(origin, origins, channelOf),
    source: labelled(origin, origins, ({ source }) => sourceName(source)),
    campaign: labelled(origin, origins, ({ campaign = NO_CAMPAIGN }) => campaign),
    device: labelled(client, clients, ({ device }) => device),
    browser: labelled(client, clients, ({ browser }) => browser),
    system: labelled(client, clients, ({ system }) => system),
    country: labelled(client, clients, ({ country }) => country),
    views: { offsets, items, back, engagedMs: engagedInView, dwell },
    events: { ...events, name: translate(events.name, eventIds) },
  };
}
