import { withoutSeal } from '../../contract/page/seal.js';
import type { Database } from '../../store/database.js';
import { daysIn, type Ledger, noteInLedger, readPackedDay } from '../../store/days/ledger.js';
import { readRealNames } from '../../store/page-names/index.js';
import { type BeaconChanges, changedByBeacons, utcDayOf } from '../../store/sessions/days.js';
import { Interner } from '../../support/interner.js';
import { DAY, MINUTE, SECOND } from '../../support/time.js';
import { bytesOfDay, type DayColumns, withChanges } from '../core/query/day.js';
import { DayPacker, keyOfSession, openDay, unpackDay } from '../core/query/packed-day.js';
import { addSessions, markChanges, openLedger, packFromDocuments } from './packing.js';
import { LONGEST_DELAY } from './schedule.js';

/** Each question looks back this far for beacons' writes. Slower ones are found by `settle`. */
const USUAL_DELAY = 2 * SECOND;
const SETTLED_FOR = MINUTE;
/** Past this many changed sessions, their days are read afresh. */
const MOST_CHANGES = 20_000;
const FETCHED_AT_ONCE = 8;
/** What a name takes in its tables, beside its characters. */
const BYTES_A_NAME = 120;

/** Days in memory, with the names that their ids stand for. */
class Holdings {
  readonly pages = new Interner();
  readonly labels = new Interner();
  readonly events = { names: new Interner() };
  readonly days = new Map<number, { day: DayColumns; bytes: number }>();
  /** By a page's stored name. */
  readonly pageIds = new Map<string, number>();
  bytes = 0;

  drop(date: number): void {
    this.bytes -= this.days.get(date)?.bytes ?? 0;
    this.days.delete(date);
  }

  keep(date: number, day: DayColumns): void {
    this.drop(date);
    const bytes = bytesOfDay(day);
    this.days.set(date, { day, bytes });
    this.bytes += bytes;
  }
}

/** One site's days in memory, kept in step with its documents. It serves one caller at a time. */
export class SiteDays {
  held = new Holdings();
  /** Rises whenever sessions are found to have changed. */
  revision = 0;
  private ledger?: Ledger;
  /** Beacons' writes have been taken in up to these times: all, those to past days, and even the slowest. */
  private checkedAt = { all: 0, past: 0, settled: 0 };
  private realNames = new Map<string, string>();
  private rename = (page: string) => page;

  constructor(
    private readonly database: Database,
    private readonly site: string,
  ) {}

  get generation(): string | undefined {
    return this.ledger?.generation;
  }

  get needsSettling(): boolean {
    return Date.now() - this.checkedAt.settled > SETTLED_FOR;
  }

  /** Takes in all that has changed, among the sessions that start before a time. */
  async catchUp(startingBefore: number): Promise<void> {
    if (await this.readLedger()) return this.settle();
    const now = Date.now();
    const today = utcDayOf(now);
    // Nearly all writes are to today, and a question about earlier days need not wait for those.
    const isPast = startingBefore <= today * DAY && utcDayOf(this.checkedAt.all - USUAL_DELAY) === today;
    await this.takeChanges(
      this.checkedAt[isPast ? 'past' : 'all'] - USUAL_DELAY,
      isPast ? today * DAY : undefined,
    );
    this.checkedAt.past = now;
    if (!isPast) this.checkedAt.all = now;
  }

  async settle(): Promise<void> {
    const now = Date.now();
    await this.takeChanges(this.checkedAt.settled - LONGEST_DELAY);
    this.checkedAt = { all: now, past: now, settled: now };
    await noteInLedger(this.database, this.site, { checkedAt: now });
  }

  /** Says whether it had to start afresh. */
  private async readLedger(): Promise<boolean> {
    const ledger = await openLedger(this.database, this.site);
    const isFresh = ledger.generation !== this.generation;
    if (isFresh || ledger.realNames !== this.ledger?.realNames) {
      this.realNames = await readRealNames(this.database, this.site);
      this.checkNames();
    }
    if (isFresh) {
      const { checkedAt } = ledger;
      this.checkedAt = { all: checkedAt, past: checkedAt, settled: checkedAt };
      this.held = new Holdings();
      this.revision++;
    }
    this.ledger = ledger;
    return isFresh;
  }

  private async takeChanges(since: number, startingBefore?: number): Promise<void> {
    const { database, site } = this;
    const most = this.held.days.size > 0 ? MOST_CHANGES : 0;
    const changes = await changedByBeacons(database, site, { since, startingBefore }, most);
    if (changes.days.size === 0) return;
    this.revision++;
    if (await markChanges(database, this.ledger!, changes))
      this.ledger!.days = (await openLedger(database, site)).days;
    this.patch(changes);
  }

  private patch({ days, sessions }: BeaconChanges): void {
    const keys = new Set(sessions?.map(({ session }) => keyOfSession(session.id)));
    sessions?.sort((a, b) => a.start - b.start);
    for (const date of days) {
      const held = this.held.days.get(date);
      if (!held || !sessions) {
        this.held.drop(date);
        continue;
      }
      const fresh = addSessions(
        new DayPacker(),
        sessions.filter(({ start }) => utcDayOf(start) === date),
      );
      this.held.keep(date, withChanges(held.day, keys, openDay(fresh.finish(), this.held, this.pageId)));
    }
  }

  /** Sets which stored pages are shown as one. */
  renameWith(rename: (page: string) => string): void {
    if (rename === this.rename) return;
    this.rename = rename;
    this.checkNames();
  }

  private nameOf(stored: string): string {
    return this.rename(this.realNames.get(stored) ?? withoutSeal(stored));
  }

  private checkNames(): void {
    for (const [stored, id] of this.held.pageIds) {
      if (this.nameOf(stored) === this.held.pages.names[id]) continue;
      this.held = new Holdings();
      this.revision++;
      return;
    }
  }

  private readonly pageId = (stored: string): number => {
    const { held } = this;
    let id = held.pageIds.get(stored);
    if (id === undefined) {
      held.pageIds.set(stored, (id = held.pages.idOf(this.nameOf(stored))));
      held.bytes += BYTES_A_NAME + stored.length;
    }
    return id;
  };

  /** The UTC days that may have a session between two times, oldest first. */
  datesBetween(from: number, to: number): number[] {
    return daysIn(this.ledger!).filter((date) => date >= utcDayOf(from) && date * DAY < to);
  }

  /** Gives these days in turn. Each is kept for the next question if there is room. */
  async *read(dates: readonly number[], makeRoom: (bytes: number) => boolean): AsyncGenerator<DayColumns> {
    const { database, site, held } = this;
    const entries = this.ledger!.days;
    const wanted = dates.filter((date) => !held.days.has(date));
    const fetched = new Map<number, Uint8Array | undefined>();
    for (const date of dates) {
      let day = held.days.get(date)?.day;
      if (!day) {
        if (!fetched.has(date)) {
          const fetch = async (next: number) =>
            fetched.set(next, await readPackedDay(database, entries[next]!));
          await Promise.all(wanted.splice(0, FETCHED_AT_ONCE).map(fetch));
        }
        const bytes = fetched.get(date);
        fetched.delete(date);
        const packed =
          (bytes && unpackDay(bytes)) ?? (await packFromDocuments(database, site, date, entries[date]!));
        day = openDay(packed, held, this.pageId);
        if (makeRoom(bytesOfDay(day))) held.keep(date, day);
      }
      yield day;
    }
  }
}
