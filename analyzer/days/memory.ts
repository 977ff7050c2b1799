import type { Database } from '../../store/database.js';
import { findLedger } from '../../store/days/ledger.js';
import { sum } from '../../support/arrays.js';
import { OutlineCache } from './outline.js';
import { SiteDays } from './site-days.js';

/** For the days of all sites together. A view takes about 27 bytes. */
const MOST_BYTES = 400 * 2 ** 20;
const MOST_SITES = 20;

export interface SiteMemory {
  days: SiteDays;
  outline: OutlineCache;
}

/** What is held of the sites that were asked about last. */
export class DayMemory {
  /** The one used longest ago is first. */
  private readonly sites = new Map<string, SiteMemory>();
  private readonly turns = new Map<string, Promise<unknown>>();

  constructor(
    private readonly database: Database,
    private readonly mostBytes = MOST_BYTES,
  ) {}

  get bytes(): number {
    return sum([...this.sites.values()].map(({ days }) => days.held.bytes));
  }

  private inTurn<Result>(site: string, work: () => Promise<Result>): Promise<Result> {
    const result = (this.turns.get(site) ?? Promise.resolve()).then(work);
    const turn: Promise<unknown> = result
      .catch(() => {})
      .then(() => this.turns.get(site) === turn && this.turns.delete(site));
    this.turns.set(site, turn);
    return result;
  }

  /** Lends a site's memory to one caller at a time. */
  using<Result>(site: string, work: (memory: SiteMemory) => Promise<Result>): Promise<Result> {
    return this.inTurn(site, async () => {
      const { database, sites } = this;
      const memory = sites.get(site) ?? {
        days: new SiteDays(database, site),
        outline: new OutlineCache(database),
      };
      sites.delete(site);
      sites.set(site, memory);
      if (sites.size > MOST_SITES) sites.delete(sites.keys().next().value!);
      try {
        return await work(memory);
      } finally {
        // Names are held even where their days are not.
        if (memory.days.held.bytes > 1.25 * this.mostBytes) sites.delete(site);
      }
    });
  }

  /** Drops other sites, and then this one's days that are not needed now. Says whether that made room. */
  makeRoom({ held }: SiteDays, needed: readonly number[], bytes: number): boolean {
    const fits = () => this.bytes + bytes <= this.mostBytes;
    for (const [site, { days }] of this.sites) if (days.held !== held && !fits()) this.sites.delete(site);
    for (const date of fits() ? [] : held.days.keys()) if (!fits() && !needed.includes(date)) held.drop(date);
    return fits();
  }

  /** Between questions: drops what an erasure has outdated, and takes in beacons that were slow to be written. */
  async tidy(): Promise<void> {
    for (const site of Array.from(this.sites.keys())) {
      await this.inTurn(site, async () => {
        const days = this.sites.get(site)?.days;
        if (!days) return;
        if ((await findLedger(this.database, site))?.generation !== days.generation) this.sites.delete(site);
        else if (days.needsSettling) await days.settle();
      });
    }
  }
}
