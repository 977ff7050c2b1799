import { MINUTE } from '../../support/time.js';

const MAX_HOSTS = 200_000;

/** Counts each host's events by the minute. */
export class RateLimit {
  private readonly events = new Map<string, number>();
  private minute = 0;

  /** A limit of zero allows everything. */
  constructor(private readonly perMinute: number) {}

  allows(host: string, events: number, now: number): boolean {
    if (this.perMinute === 0) return true;
    const minute = Math.floor(now / MINUTE);
    if (minute !== this.minute || this.events.size >= MAX_HOSTS) this.events.clear();
    this.minute = minute;
    const total = (this.events.get(host) ?? 0) + events;
    this.events.set(host, total);
    return total <= this.perMinute;
  }
}
