import { LRUCache } from 'lru-cache';
import { isDeepStrictEqual } from 'node:util';
import type { Site } from '../../contract/site/index.js';
import type { Database } from '../../store/database.js';
import { inTime } from '../../store/fail-fast.js';
import { sealKey } from '../../store/page-names/index.js';
import { findSite } from '../../store/sites/index.js';
import { SECOND } from '../../support/time.js';

const KNOWN_FOR = SECOND;
const UNKNOWN_FOR = SECOND / 10;
const MAX_LOOKUPS = 100;

export type TrackedSite = Site & { sealKey: string };

/** The sites' settings, at most a moment behind the database, which other processes may change. */
export class SiteCache {
  private readonly known = new Map<string, { site: TrackedSite; checkedAt: number }>();
  private readonly unknown = new LRUCache<string, true>({ max: 1000, ttl: UNKNOWN_FOR });
  private readonly lookups = new Map<string, Promise<TrackedSite | undefined>>();

  constructor(private readonly database: Database) {}

  /** Answers at once for a site in steady use, and refreshes it meanwhile. */
  peek(name: string, now: number): TrackedSite | undefined {
    const entry = this.known.get(name);
    if (!entry || now - entry.checkedAt > 2 * KNOWN_FOR) return undefined;
    if (now - entry.checkedAt > KNOWN_FOR && !this.lookups.has(name)) this.find(name).catch(() => {});
    return entry.site;
  }

  /** The settings last seen, however old. */
  lastKnown(name: string): TrackedSite | undefined {
    return this.known.get(name)?.site;
  }

  /** Asks the database, and rejects where that is away. */
  find(name: string): Promise<TrackedSite | undefined> {
    if (this.unknown.has(name)) return Promise.resolve(undefined);
    let lookup = this.lookups.get(name);
    if (!lookup) {
      if (this.lookups.size >= MAX_LOOKUPS && !this.known.has(name)) {
        return Promise.reject(new Error('Too many sites are being looked up.'));
      }
      lookup = this.load(name).finally(() => this.lookups.delete(name));
      this.lookups.set(name, lookup);
    }
    return lookup;
  }

  private async load(name: string): Promise<TrackedSite | undefined> {
    const settings = await inTime(findSite(this.database, name));
    if (!settings) {
      this.known.delete(name);
      this.unknown.set(name, true);
      return undefined;
    }
    // Page names are remembered for each settings object, so an unchanged one is kept.
    const earlier = this.lastKnown(name);
    const found = { ...settings, sealKey: earlier?.sealKey ?? (await inTime(sealKey(this.database, name))) };
    const site = earlier && isDeepStrictEqual(earlier, found) ? earlier : found;
    this.known.set(name, { site, checkedAt: Date.now() });
    return site;
  }
}
