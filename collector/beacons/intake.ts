import type { Database } from '../../store/database.js';
import { inTime } from '../../store/fail-fast.js';
import { addIntake } from '../../store/intake/index.js';
import { addSightings } from '../../store/page-names/index.js';
import { Counter } from '../../support/counter.js';
import { Sightings } from '../sightings.js';
import { IntakeTally } from '../tally.js';
import { StrayTags } from './strays.js';

const SESSIONS_FROM_ONE_ADDRESS = 50;
const HIDDEN_VISITORS =
  'Many visits in a row came from one address, so a proxy probably hides the visitors. Name it with --trust-proxy and have it send X-Forwarded-For; until then, visits without cookies may be merged.';

/** Keeps each site's drop counts, warnings and sightings, and adds them to the database when asked. */
export class BeaconIntake {
  /** By reason, over all sites and none, since the process started. */
  readonly dropped = new Counter();
  readonly strays: StrayTags;
  private readonly tallies = new Map<string, IntakeTally>();
  private readonly sightings = new Map<string, Sightings>();
  private readonly streaks = new Map<string, { host: string; sessions: Set<string> }>();

  constructor(private readonly database: Database) {
    this.strays = new StrayTags(database);
  }

  of(site: string): IntakeTally {
    let tally = this.tallies.get(site);
    if (!tally) this.tallies.set(site, (tally = new IntakeTally()));
    return tally;
  }

  sightingsOf(site: string): Sightings {
    let sightings = this.sightings.get(site);
    if (!sightings) this.sightings.set(site, (sightings = new Sightings()));
    return sightings;
  }

  drop(site: string | undefined, reason: string, records = 1): void {
    this.dropped.add(reason, records);
    if (site !== undefined) this.of(site).drop(reason, records);
  }

  /** Warns where one address after another turns out to be the same. */
  watchAddress(site: string, host: string, session: string): void {
    let streak = this.streaks.get(site);
    if (!streak) this.streaks.set(site, (streak = { host, sessions: new Set() }));
    if (streak.host !== host) {
      streak.host = host;
      if (streak.sessions.size > 0) streak.sessions.clear();
    } else if (streak.sessions.add(session).size >= SESSIONS_FROM_ONE_ADDRESS) {
      this.of(site).warn(HIDDEN_VISITORS);
      streak.sessions.clear();
    }
  }

  /** Counts that cannot be stored now are kept for the next time. One site's failure holds up no other. */
  async flush(): Promise<void> {
    const results = await Promise.allSettled([
      inTime(this.strays.flush()),
      ...[...this.tallies].map(([site, tally]) => this.store(site, tally)),
      ...[...this.sightings].map(([site, seen]) => inTime(addSightings(this.database, site, seen.take()))),
    ]);
    const failure = results.find((result) => result.status === 'rejected');
    if (failure) throw failure.reason;
  }

  private async store(site: string, tally: IntakeTally): Promise<void> {
    const counts = tally.take();
    try {
      await inTime(addIntake(this.database, site, counts));
    } catch (error) {
      tally.restore(counts);
      throw error;
    }
  }
}
