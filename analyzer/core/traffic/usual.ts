import { firstWhere, largest } from '../../../support/arrays.js';
import { DAY } from '../../../support/time.js';
import { dayAt, startOfDay } from '../../../support/zones.js';

const WEEK = 7;
const DAYS_CONSULTED = 5;
/** Days with visits this far on either side, by their count, may speak for a day. */
const NEARBY = 3 * WEEK;
/** A longer stretch goes on at the pace of its first so many days. */
const DAYS_SUMMED = 4 * WEEK;

/** A date in the site's time zone, as days since 1970, and when it begins and ends. */
interface LocalDay {
  day: number;
  from: number;
  to: number;
}

/** The first session that starts at a time or later. */
export const sessionAt = (start: Float64Array, time: number): number =>
  firstWhere(start.length, (session) => start[session] >= time);

export const lowerMedian = (values: number[]): number =>
  values.toSorted((a, b) => a - b)[(values.length - 1) >> 1] ?? 0;

/** How many visits a site has at a time of the week. It goes by the days with visits, as the others may be missing. */
export class UsualVisits {
  /** The days on which a visit began, oldest first. */
  readonly activeDays: LocalDay[] = [];
  private readonly midnights = new Map<number, number>();

  constructor(
    private readonly start: Float64Array,
    private readonly timeZone: string,
  ) {
    for (let session = 0; session < start.length;) {
      const day = this.dayOf(start[session]);
      this.activeDays.push(day);
      session = Math.max(session + 1, sessionAt(start, day.to));
    }
  }

  dayOf(time: number): LocalDay {
    const known = this.activeDays[firstWhere(this.activeDays.length, (at) => this.activeDays[at].to > time)];
    if (known?.from <= time) return known;
    const day = dayAt(time, this.timeZone);
    return { day, from: this.midnightOf(day), to: this.midnightOf(day + 1) };
  }

  private midnightOf(day: number): number {
    if (!this.midnights.has(day)) this.midnights.set(day, startOfDay(day, this.timeZone));
    return this.midnights.get(day)!;
  }

  seenBetween(from: number, to: number): number {
    return sessionAt(this.start, to) - sessionAt(this.start, from);
  }

  usualBetween(from: number, to: number): number {
    const end = Math.min(to, from + DAYS_SUMMED * DAY);
    let visits = 0;
    for (let time = from; time < end;) {
      const day = this.dayOf(time);
      const next = day.to > time ? Math.min(day.to, end) : end;
      const counts = this.daysLike(day).map((other) => {
        const shift = other.from - day.from;
        // These days were chosen for having a visit, so one of theirs is no evidence.
        const evidence = 1 - 1 / this.seenBetween(other.from, other.to);
        return evidence * this.seenBetween(time + shift, next + shift);
      });
      visits += lowerMedian(counts);
      time = next;
    }
    return end > from ? (visits * (to - from)) / (end - from) : 0;
  }

  /** The nearest others of its weekday, or of any where those are few. None for a weekday on which the site rests. */
  private daysLike({ day }: LocalDay): LocalDay[] {
    const { activeDays } = this;
    const at = firstWhere(activeDays.length, (index) => activeDays[index].day >= day);
    const nearby = activeDays.slice(Math.max(0, at - NEARBY), at + NEARBY);
    const others = nearby.filter((other) => other.day !== day);
    const sameWeekday = others.filter((other) => (other.day - day) % WEEK === 0);
    if (sameWeekday.length < 2 && restsOn(day, nearby)) return sameWeekday;
    return largest(
      sameWeekday.length < 2 ? others : sameWeekday,
      DAYS_CONSULTED,
      (other) => -Math.abs(other.day - day),
    );
  }
}

/** Whether a weekday had no visit in another week too, while most days had some. */
function restsOn(day: number, active: LocalDay[]): boolean {
  const [first, last] = [active[0].day, active[active.length - 1].day];
  const isActive = new Set(active.map((other) => other.day));
  const isEmpty = (other: number): boolean => other > first && other < last && !isActive.has(other);
  return [day - WEEK, day + WEEK].some(isEmpty) && active.length > (2 / 3) * (last - first);
}
