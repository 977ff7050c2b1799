import { randomInt } from 'node:crypto';
import { eventTarget } from '../../contract/goal.js';
import { LIMITS } from '../../contract/limits.js';
import { hashOf } from '../../support/hash.js';
import { DAY, HOUR, MINUTE } from '../../support/time.js';
import type { Sender } from '../address.js';
const MAX_SENDERS = 200_000;

/** Counts what each sender has used of an allowance that starts afresh with every period. */
class Allowance {
  private readonly used = new Map<string, number>();
  private period = 0;

  constructor(
    private readonly limit: number,
    private readonly periodMs: number,
  ) {}

  /** Adds to the sender's use, and says whether that is within the limit. */
  spend(sender: string, amount: number, now: number): boolean {
    const period = Math.floor(now / this.periodMs);
    if (period !== this.period || this.used.size >= MAX_SENDERS) this.used.clear();
    this.period = period;
    const total = (this.used.get(sender) ?? 0) + amount;
    this.used.set(sender, total);
    return total <= this.limit;
  }
}

/** Pages and names that have been stored, as one bit each. A new one may pass for a known one, which does no harm. */
class KnownPages {
  private readonly bits = new Int32Array(2 ** 19);
  private count = 0;

  has(hash: number): boolean {
    return (this.bits[(hash >>> 5) % this.bits.length] & (1 << hash)) !== 0;
  }

  add(hash: number): void {
    // Past an eighth of the bits, too many new pages would pass.
    if (++this.count > 4 * this.bits.length) {
      this.bits.fill(0);
      this.count = 0;
    }
    this.bits[(hash >>> 5) % this.bits.length] |= 1 << hash;
  }
}

/** Every limit on one sender. They all grow with its limit of records, and zero lifts them. */
export class SenderLimits {
  private readonly records: Allowance;
  private readonly bytes: Allowance[];
  private readonly newPages: Allowance;
  private readonly newEventNames: Allowance;
  private readonly known = new KnownPages();
  private readonly seed = randomInt(2 ** 31);

  constructor(private readonly recordsPerMinute: number) {
    const scale = Math.max(1, recordsPerMinute / LIMITS.recordsPerMinutePerAddress);
    const records = scale * LIMITS.recordsPerMinutePerAddress;
    this.records = new Allowance(recordsPerMinute, MINUTE);
    this.bytes = [
      new Allowance(records * LIMITS.bytesPerRecord.minute, MINUTE),
      new Allowance(records * LIMITS.bytesPerRecord.day, DAY),
    ];
    this.newPages = new Allowance(scale * LIMITS.newPagesPerHour, HOUR);
    this.newEventNames = new Allowance(scale * LIMITS.newEventNamesPerHour, HOUR);
  }

  allowsRecords(sender: Sender, count: number, now: number): boolean {
    return this.isExempt(sender) || this.records.spend(sender.host, count, now);
  }

  allowsBytes(sender: Sender, count: number, now: number): boolean {
    return (
      this.isExempt(sender) ||
      this.bytes.every((bytes) => bytes.spend(sender.network ?? sender.host, count, now))
    );
  }

  allowsPage(sender: Sender, site: string, page: string, now: number): boolean {
    return this.allowsText(this.newPages, sender, site, page, now);
  }

  allowsEventName(sender: Sender, site: string, name: string, now: number): boolean {
    return this.allowsText(this.newEventNames, sender, site, eventTarget(name), now);
  }

  private allowsText(newOnes: Allowance, sender: Sender, site: string, text: string, now: number): boolean {
    if (this.isExempt(sender)) return true;
    const hash = hashOf(text, hashOf(site, this.seed));
    if (this.known.has(hash)) return true;
    if (!newOnes.spend(`${site} ${sender.network}`, 1, now)) return false;
    this.known.add(hash);
    return true;
  }

  /** Loopback is the owner's own server, or a proxy that speaks for every visitor. */
  private isExempt({ isLoopback }: Sender): boolean {
    return isLoopback || this.recordsPerMinute === 0;
  }
}
