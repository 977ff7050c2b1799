import type { IncomingMessage } from 'node:http';
import type { Logger } from 'pino';
import type { Beacon } from '../../contract/beacon.js';
import { LIMITS } from '../../contract/limits.js';
import { isOwnOrigin } from '../../contract/page/index.js';
import type { Database } from '../../store/database.js';
import { inTime } from '../../store/fail-fast.js';
import { bytesOf, recordsIn, type SessionPart, SessionWriter } from '../../store/sessions/write.js';
import { sum } from '../../support/arrays.js';
import { messageOf } from '../../support/errors.js';
import { SECOND } from '../../support/time.js';
import { senderOf, type Trust } from './address.js';
import { CookielessSessions } from './cookieless.js';
import { BeaconIntake } from './intake.js';
import { parseBeacon } from './parse.js';
import { WriteQueue, type WriteResult } from './queue.js';
import { SenderLimits } from './rate.js';
import { toParts, UNNAMED } from './records.js';
import { SiteCache } from './sites.js';

export interface Answer {
  status: number;
  text?: string;
}

export interface CaptureStats {
  /** Records acknowledged since the process started. */
  stored: number;
  /** Records dropped or refused, by reason. A request that cannot be read counts as one. */
  dropped: Record<string, number>;
  /** Records that are waiting for MongoDB. */
  queued: number;
}

export interface ReceiverSettings {
  database: Database;
  logger: Logger;
  trust: Trust;
  /** Records a minute from one address. */
  rateLimit: number;
}

const REFUSALS = {
  'bad-beacon': 400,
  'other-origin': 403,
  'unknown-site': 404,
  'too-large': 413,
  'rate-limit': 429,
  'collector-busy': 503,
};
const ACCEPTED: Answer = { status: 204 };
const BUSY = 'The beacon could not be stored; send it again later.';
const FLUSH_EVERY = SECOND;
const LOG_EVERY = 10 * SECOND;

/** Takes a beacon from its text to the journal. */
export class Receiver {
  private readonly sites: SiteCache;
  private readonly cookieless: CookielessSessions;
  private readonly intake: BeaconIntake;
  private readonly queue: WriteQueue;
  private readonly limits: SenderLimits;
  private readonly timer: NodeJS.Timeout;
  private flushing?: Promise<void>;
  private onIdle?: () => void;
  private draining?: Promise<void>;
  private stored = 0;
  private queued = 0;
  private loggedAt = 0;

  constructor(private readonly settings: ReceiverSettings) {
    const { database } = settings;
    this.sites = new SiteCache(database);
    this.cookieless = new CookielessSessions(database);
    this.intake = new BeaconIntake(database);
    const writer = new SessionWriter(database);
    this.queue = new WriteQueue(
      (parts) => inTime(writer.write(parts)),
      (error) => this.log(error),
    );
    this.limits = new SenderLimits(settings.rateLimit);
    this.timer = setInterval(() => void this.flush(), FLUSH_EVERY).unref();
  }

  get isDraining(): boolean {
    return this.draining !== undefined;
  }

  stats(): CaptureStats {
    return { stored: this.stored, dropped: this.intake.dropped.toRecord(), queued: this.queued };
  }

  /** Refuses new beacons, and resolves once those under way are answered and the counts are stored. */
  drain(): Promise<void> {
    return (this.draining ??= (async () => {
      clearInterval(this.timer);
      if (this.queued > 0) await new Promise<void>((resolve) => (this.onIdle = resolve));
      await this.flushing;
      await this.flush();
    })());
  }

  refuse(reason: keyof typeof REFUSALS, text: string, beacon?: Beacon): Answer {
    const site = beacon && this.sites.lastKnown(beacon.site);
    this.intake.drop(site?.name, reason, beacon?.events.length);
    return { status: REFUSALS[reason], text };
  }

  /** Never rejects. */
  async receive(request: IncomingMessage, body: string): Promise<Answer> {
    const beacon = parseBeacon(body);
    if (typeof beacon === 'string') {
      // A mistyped name may be one that no site can have.
      const [, name] = /"site":"([^"]+)"/.exec(body) ?? [];
      if (name && request.headers.origin) this.intake.strays.note(name, request.headers.origin);
      return this.refuse('bad-beacon', beacon);
    }
    const count = beacon.events.length;
    if (this.draining || this.queued + count > LIMITS.queuedRecords) {
      return this.refuse('collector-busy', BUSY, beacon);
    }
    this.queued += count;
    try {
      return await this.store(beacon, request);
    } catch (error) {
      this.log(error);
      return this.refuse('collector-busy', BUSY, beacon);
    } finally {
      this.queued -= count;
      if (this.queued === 0) this.onIdle?.();
    }
  }

  private async store(beacon: Beacon, request: IncomingMessage): Promise<Answer> {
    const now = Date.now();
    const sender = senderOf(request, this.settings.trust);
    if (!this.limits.allowsRecords(sender, beacon.events.length, now)) {
      return this.refuse('rate-limit', 'This address has sent too many events; wait a minute.', beacon);
    }
    const site = this.sites.peek(beacon.site, now) ?? (await this.sites.find(beacon.site));
    const { origin, 'user-agent': userAgent = '' } = request.headers;
    if (!site || (origin !== undefined && !isOwnOrigin(origin, site))) {
      this.intake.strays.note(beacon.site, origin ?? beacon.events.at(0)?.url, beacon.events.length);
      return site
        ? this.refuse('other-origin', `This page's origin is not one of the site "${site.name}".`, beacon)
        : this.refuse('unknown-site', `There is no site named "${beacon.site}".`);
    }
    const parts = toParts(
      beacon.events,
      { site, sender, userAgent, isFromBrowser: origin !== undefined, sentAt: beacon.sentAt, now },
      this.intake,
      this.limits,
    );
    if (!this.limits.allowsBytes(sender, sum(parts.map(bytesOf)), now)) {
      return this.refuse('rate-limit', 'This network has stored too much; wait a while.', beacon);
    }
    for (const part of parts) {
      if (part.session === UNNAMED)
        part.session = await this.cookieless.sessionOf(site.name, sender.host, userAgent, now);
    }
    if (!(await this.write(parts))) return this.refuse('collector-busy', BUSY, beacon);
    if (site.keepParameters.length === 0) return ACCEPTED;
    // The tracker needs these names to tell which changes of the query are views.
    return {
      status: 200,
      text: site.keepParameters
        .map((entry) => entry.split('?').at(-1))
        .join('&')
        .toLowerCase(),
    };
  }

  private write(parts: SessionPart[]): Promise<boolean> {
    return new Promise((resolve) => {
      let remaining = parts.length;
      if (remaining === 0) resolve(true);
      for (const part of parts) {
        this.queue.add(part, (result: WriteResult) => {
          if (result === 'failed') return resolve(false);
          if (result === 'full') this.intake.drop(part.site, 'session-too-long', recordsIn(part));
          else this.stored += recordsIn(part);
          if (--remaining === 0) resolve(true);
        });
      }
    });
  }

  private flush(): Promise<void> {
    return (this.flushing ??= this.intake
      .flush()
      .catch((error: unknown) => this.log(error))
      .finally(() => (this.flushing = undefined)));
  }

  private log(error: unknown): void {
    if (Date.now() - this.loggedAt < LOG_EVERY) return;
    this.loggedAt = Date.now();
    this.settings.logger.error(
      { reason: messageOf(error) },
      'Beacons cannot be stored, and are answered 503',
    );
  }
}
