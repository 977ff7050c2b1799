import { isOwnOrigin } from '../../contract/page/index.js';
import type { Database } from '../../store/database.js';
import { addStrays } from '../../store/intake/index.js';
import { listOrigins } from '../../store/sites/index.js';
import { Counter } from '../../support/counter.js';

const MOST_HELD = 50;
const MAX_LENGTH = 100;

/** Beacons whose `data-site` and page do not go together, kept so that the owner can see which is wrong. */
export class StrayTags {
  private held = new Counter();

  constructor(private readonly database: Database) {}

  /** `address` is the page's, or its origin. */
  note(name: string, address = '', records = 1): void {
    const origin = URL.parse(address)?.origin ?? 'null';
    const pair = JSON.stringify([
      name.slice(0, MAX_LENGTH).replace(/\p{C}/gu, '?'),
      origin.slice(0, MAX_LENGTH),
    ]);
    if (this.held.size < MOST_HELD || this.held.has(pair)) this.held.add(pair, records);
  }

  /** Each is told to the site that it names, and to the site that its page is on. */
  async flush(): Promise<void> {
    if (this.held.size === 0) return;
    const pairs = [...this.held];
    this.held = new Counter();
    const sites = await listOrigins(this.database);
    for (const [pair, records] of pairs) {
      const [name, origin] = JSON.parse(pair) as [string, string];
      const hosts = sites.filter((site) => isOwnOrigin(origin, site));
      if (hosts.some((site) => site.name === name)) continue;
      if (sites.some((site) => site.name === name))
        await addStrays(this.database, name, 'otherOrigins', origin, records);
      // Where there is only one site, no other can have been meant.
      for (const site of sites.length === 1 ? sites : hosts)
        if (site.name !== name) await addStrays(this.database, site.name, 'otherNames', name, records);
    }
  }
}
