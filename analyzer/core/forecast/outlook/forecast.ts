import type { Measure } from '../../../../contract/outlook.js';
import type { Range } from '../../../../contract/report/index.js';
import { indices, sum } from '../../../../support/arrays.js';
import { DAYS_REHEARSED, errorOf, levelAndRhythm, rangeOf, type Rehearsal, WEEK } from '../daily.js';
import { type DaysByHour, dayOfHour, HOURS } from './counted-days.js';
import { knownDays } from './known-days.js';
import { shapeAfter } from './shape.js';

const HISTORY = 8 * WEEK;
/** A day's ranges rest on the forecasts of so many days before it, and so on the counts of so many. */
export const FORECASTS_NEEDED = DAYS_REHEARSED + WEEK + 1;
export const DAYS_NEEDED = FORECASTS_NEEDED + HISTORY;
/** Nothing is forecast from less, or when the last known day is older. */
const ENOUGH = { days: WEEK, count: 10, age: 2 * WEEK };
/** A lone day counts as no more than this many times the busiest within a week of it, and a few more. */
const PEAK = { times: 1.5, more: 10 };
/** Less than the nightly forecast takes, since single days are shown here and a weekend may be nearly empty. */
const FLAT_WEEKS = 0.1;
const FLAT_DAY = { shares: indices(HOURS).map(() => 1 / HOURS), count: 10 };
/** Conversions are taken to spread over the day as visits do, until well over this many have shown otherwise. */
const LIKE_VISITS = 200;

/** What the days before a day say. */
interface Basis {
  /** Which of them are known, oldest first. */
  known: boolean[];
  isEnough: boolean;
  /** The expected counts of the day itself and the six after it, and the day's shares by hour. Absent with no known day. */
  expected?: { totals: number[]; shares: number[] };
}

function withoutPeaks(totals: readonly (number | undefined)[]): (number | undefined)[] {
  return totals.map((total, day) => {
    const around = [...totals.slice(Math.max(0, day - WEEK), day), ...totals.slice(day + 1, day + 1 + WEEK)];
    const others = around.filter((other) => other !== undefined);
    if (total === undefined || others.length < WEEK - 1) return total;
    return Math.min(total, PEAK.times * Math.max(...others) + PEAK.more);
  });
}

/**
 * Forecasts one measure for any day and its hours, from the days before it alone. It remembers its answers, so a
 * day's counts must not change once a later day has been asked about. Stretches are hours, `to` not included.
 */
export class CalendarForecast {
  private readonly bases = new Map<number, Basis>();
  private readonly errors = new Map<string, number>();

  /** A forecast of conversions leans on that of `visits`. */
  constructor(
    readonly days: DaysByHour,
    readonly measure: Measure,
    private readonly visits?: CalendarForecast,
  ) {}

  private basisOf(day: number): Basis {
    if (!this.bases.has(day)) this.bases.set(day, this.findBasis(day));
    return this.bases.get(day)!;
  }

  private findBasis(day: number): Basis {
    const past = indices(HISTORY).map((index) => this.days.get(day - HISTORY + index)?.[this.measure] ?? []);
    const ofVisits = this.visits?.basisOf(day);
    const known = knownDays(past).map((isKnown, index) => isKnown && (ofVisits?.known[index] ?? true));
    const history = past.map((hours, index) => (known[index] ? hours : undefined));
    const totals = history.map((hours) => hours && sum(hours));
    const seen = totals.filter((total) => total !== undefined);
    if (seen.length === 0) return { known, isEnough: false };
    const { level, rhythm } = levelAndRhythm(
      withoutPeaks(totals).map((total) => (total === undefined ? undefined : [total])),
      FLAT_WEEKS,
    );
    const assumed = ofVisits ? { shares: ofVisits.expected!.shares, count: LIKE_VISITS } : FLAT_DAY;
    return {
      known,
      isEnough: seen.length >= ENOUGH.days && sum(seen) >= ENOUGH.count && known.includes(true, -ENOUGH.age),
      expected: { totals: rhythm.map((factor) => level * factor), shares: shapeAfter(history, assumed) },
    };
  }

  covers(day: number): boolean {
    return this.basisOf(day).isEnough;
  }

  /** What is expected of an hour each time that the clock shows it. */
  rateOf(hour: number): number {
    const day = dayOfHour(hour);
    const { expected } = this.basisOf(day);
    return expected ? expected.totals[0] * expected.shares[hour - day * HOURS] : 0;
  }

  expectedIn(from: number, to: number): number {
    let expected = 0;
    for (let hour = from; hour < to; hour++) expected += this.rateOf(hour) * this.read('lengths', hour);
    return expected;
  }

  /** What would be expected had the level stayed where it was as `origin` began. */
  expectedAsOf(origin: number, from: number, to: number): number {
    let expected = 0;
    for (let hour = from; hour < to; hour++) {
      const day = dayOfHour(hour);
      const then = this.basisOf(origin).expected?.totals[(day - origin) % WEEK] ?? 0;
      expected += (this.expectedIn(hour, hour + 1) * then) / (this.basisOf(day).expected?.totals[0] || 1);
    }
    return expected;
  }

  countIn(from: number, to: number): number {
    let count = 0;
    for (let hour = from; hour < to; hour++) count += this.read(this.measure, hour);
    return count;
  }

  private read(column: Measure | 'lengths', hour: number): number {
    const day = dayOfHour(hour);
    return this.days.get(day)?.[column][hour - day * HOURS] ?? 0;
  }

  /** The same hours on earlier days that are known and had a forecast, the latest first, `step` days apart. */
  rehearsalsOf(from: number, to: number, step = 1): Rehearsal[] {
    const [first, last] = [dayOfHour(from), dayOfHour(to - 1)];
    const { known } = this.basisOf(last);
    const rehearsals = [];
    for (let daysAgo = step; daysAgo <= DAYS_REHEARSED; daysAgo += step) {
      const isKnown = known.slice(HISTORY - daysAgo - (last - first), HISTORY - daysAgo + 1).every(Boolean);
      if (!isKnown || !this.basisOf(first - daysAgo).expected) continue;
      const [begin, end] = [from - daysAgo * HOURS, to - daysAgo * HOURS];
      rehearsals.push({ expected: this.expectedIn(begin, end), actual: this.countIn(begin, end) });
    }
    return rehearsals;
  }

  private errorFor(key: string, rehearse: () => Rehearsal[]): number {
    if (!this.errors.has(key)) {
      const rehearsals = rehearse();
      this.errors.set(key, errorOf(rehearsals, rehearsals.length));
    }
    return this.errors.get(key)!;
  }

  /** By what part of themselves the forecasts of these hours have been out. */
  errorIn(from: number, to: number): number {
    return this.errorFor(`${from} to ${to}`, () => this.rehearsalsOf(from, to));
  }

  rangeOfHour(hour: number): Range {
    return rangeOf(this.rateOf(hour), this.errorIn(hour, hour + 1));
  }

  rangeOfDay(day: number): Range {
    const [from, to] = [day * HOURS, (day + 1) * HOURS];
    return rangeOf(this.expectedIn(from, to), this.errorIn(from, to));
  }

  /** The range of a day to come, which is as wide as past forecasts so far ahead needed. */
  rangeAhead(today: number, ahead: number): Range {
    const expectedFrom = (day: number) => this.basisOf(day).expected?.totals[ahead % WEEK];
    const error = this.errorFor(`${ahead} after ${today}`, () =>
      indices(DAYS_REHEARSED).flatMap((index) => {
        const day = today - 1 - index;
        const expected = expectedFrom(day - ahead);
        if (expected === undefined || !this.basisOf(today).known.at(day - today)) return [];
        return { expected, actual: this.countIn(day * HOURS, (day + 1) * HOURS) };
      }),
    );
    return rangeOf(expectedFrom(today)!, error);
  }
}

export type Forecasts = Record<Measure, CalendarForecast>;

export function forecastsOf(days: DaysByHour): Forecasts {
  const visits = new CalendarForecast(days, 'visits');
  return { visits, conversions: new CalendarForecast(days, 'conversions', visits) };
}
