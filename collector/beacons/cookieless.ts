import { LRUCache } from 'lru-cache';
import { createHmac, randomBytes } from 'node:crypto';
import { SESSION_IDLE } from '../../contract/session.js';
import type { Database } from '../../store/database.js';
import { inTime } from '../../store/fail-fast.js';
import { findVisitorSession, joinVisitorSession, saltOfDay } from '../../store/visitors/index.js';
import { DAY, SECOND } from '../../support/time.js';

/** A visit is prolonged in the database at most this often. */
const PROLONG_EVERY = 10 * SECOND;

/** Joins up the views of visitors who send no session id. What collectors must agree on is in MongoDB. */
export class CookielessSessions {
  private readonly salts = new LRUCache<number, string>({
    max: 2,
    ttl: SESSION_IDLE,
    ttlAutopurge: true,
    fetchMethod: (day) => inTime(saltOfDay(this.database, day)),
  });
  private readonly recent = new LRUCache<string, string, number>({
    max: 50_000,
    ttl: PROLONG_EVERY,
    ignoreFetchAbort: true,
    fetchMethod: (visitor, _, { context: now }) => inTime(this.join(visitor, now)),
  });

  constructor(private readonly database: Database) {}

  sessionOf(site: string, host: string, userAgent: string, now: number): Promise<string> {
    return this.recent.forceFetch(`${site} ${host} ${userAgent.slice(0, 300)}`, { context: now });
  }

  private async join(visitor: string, now: number): Promise<string> {
    const keyAt = async (time: number) => {
      const salt = await this.salts.forceFetch(Math.floor(time / DAY));
      return createHmac('sha256', salt).update(visitor).digest('base64url').slice(0, 22);
    };
    // The salt changes at midnight, and a visit that is under way must outlast that.
    const begun =
      now % DAY < SESSION_IDLE
        ? await findVisitorSession(this.database, await keyAt(now - DAY), now)
        : undefined;
    const fresh = begun ?? now.toString(36) + randomBytes(8).toString('hex');
    return joinVisitorSession(this.database, await keyAt(now), fresh, now);
  }
}
