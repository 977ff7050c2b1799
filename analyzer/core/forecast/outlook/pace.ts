// Sets the counts up to this minute against their forecast.
import type { Alert, Measure, Pace, TodaysPace } from '../../../../contract/outlook.js';
import { HOUR, MINUTE } from '../../../../support/time.js';
import { lowerMedian } from '../../traffic/usual.js';
import { CLUMPING, rangeOf, WEEK } from '../daily.js';
import { dayOfHour, hourAt, HOURS, startOfHour } from './counted-days.js';
import type { CalendarForecast } from './forecast.js';

/** Beside today so far, the stretches that are tested begin so many hours before the present one. */
const HOURS_BACK = [0, 1, 2, 3, 5, 8, 12, 24, 48];
/** None begins more days ago. */
export const DAYS_TESTED = 3;
const SHORTEST_STRETCH = 20 * MINUTE;
/** A conversion counts for the time at which its visit began, so the latest visits have yet to show theirs. */
const LAG: Record<Measure, number> = { visits: 0, conversions: 10 * MINUTE };
/** A count is far out at this many standard deviations, with an error so many times the rehearsed one, and no less than `error`. */
const FAR = { deviations: 4, widening: 1.25, error: 0.1 };
/** However sure, a difference must be worth a message: as a ratio, as a part of a whole day, and as a count. */
const WORTH_TELLING = {
  below: { ratio: 1.5, ofDay: 0.01, count: 0 },
  above: { ratio: 1.5, ofDay: 0.1, count: 30 },
};
const WEEKS_RECALLED = 4;
/** A count within this ratio of what was expected is as usual. */
const AS_USUAL = 1.25;

export interface SiteTime {
  /** The site's date, as days since 1970. */
  today: number;
  now: number;
}

/** From the start of an hour up to now. */
export interface LatestStretch {
  from: number;
  /** The end of the hour up to which `expected` goes in part. */
  to: number;
  count: number;
  expected: number;
}

export interface Departure extends LatestStretch {
  side: Alert['side'];
  deviations: number;
}

export const isAsUsual = (
  { count, expected }: Pick<LatestStretch, 'count' | 'expected'>,
  side: Alert['side'],
) => (side === 'below' ? count * AS_USUAL >= expected : count <= expected * AS_USUAL);

/** The root of the deviance under a negative binomial, which is close to normal even for a count of none. */
function deviationsOf(count: number, expected: number, error: number): number {
  const [seen, mean, shape] = [count / CLUMPING, expected / CLUMPING, error ** -2];
  const ofSeen = seen > 0 ? seen * Math.log(seen / mean) : 0;
  return Math.sqrt(2 * (ofSeen - (seen + shape) * Math.log((seen + shape) / (mean + shape))));
}

/** One measure at one moment of a day that its forecast covers. */
export class Pacing {
  private readonly hour: number;
  /** The counts are complete up to this time, which lies in this hour. */
  private readonly settled: { time: number; hour: number };

  constructor(
    readonly forecast: CalendarForecast,
    private readonly moment: SiteTime,
  ) {
    const { today, now } = moment;
    const time = now - LAG[forecast.measure];
    this.hour = hourAt(forecast.days, today, now);
    this.settled = { time, hour: hourAt(forecast.days, today, time) };
  }

  private stretchFrom(from: number): LatestStretch {
    const { forecast, settled } = this;
    const count = forecast.countIn(from, this.hour + 1);
    if (from > settled.hour) return { from, to: from + 1, count, expected: 0 };
    const elapsed = (settled.time - startOfHour(forecast.days, settled.hour)) / HOUR;
    const expected = forecast.expectedIn(from, settled.hour) + elapsed * forecast.rateOf(settled.hour);
    return { from, to: settled.hour + 1, count, expected };
  }

  /**
   * What the same hours brought in the last weeks, erring to one side. The forecast follows a surge or a slump, and
   * it is no news when that ends.
   */
  private usualFor({ from, to, expected }: LatestStretch, side: Alert['side']): number {
    const { forecast } = this;
    const counts = forecast
      .rehearsalsOf(from, to, WEEK)
      .slice(0, WEEKS_RECALLED)
      .map(({ actual }) => actual);
    const whole = forecast.expectedIn(from, to);
    // A newsletter or a broadcast may bring all of an hour's visits in its first minutes.
    if (side === 'above') return Math.max(whole, -lowerMedian(counts.map((count) => -count)));
    return counts.length > 0 ? expected * Math.min(1, lowerMedian(counts) / whole) : expected;
  }

  private departureOf(stretch: LatestStretch): Departure | undefined {
    const { forecast } = this;
    const { from, to, count, expected } = stretch;
    const side = count < expected ? 'below' : 'above';
    const least = WORTH_TELLING[side];
    const midnight = this.moment.today * HOURS;
    const difference = Math.max(least.count, least.ofDay * forecast.expectedIn(midnight, midnight + HOURS));
    const deviationsFrom = (usual: number, error: number): number => {
      const [less, more] = side === 'below' ? [count, usual] : [usual, count];
      return more >= least.ratio * less && more - less > difference ? deviationsOf(count, usual, error) : 0;
    };
    // Most stretches are settled here, without any rehearsal.
    if (expected === 0 || deviationsFrom(expected, FAR.error) < FAR.deviations) return undefined;
    const error = Math.max(FAR.error, FAR.widening * forecast.errorIn(from, to));
    const deviations = deviationsFrom(this.usualFor(stretch, side), error);
    return deviations >= FAR.deviations ? { ...stretch, side, deviations } : undefined;
  }

  private isTestable(from: number): boolean {
    const { forecast, settled } = this;
    return (
      forecast.covers(dayOfHour(from)) && settled.time - startOfHour(forecast.days, from) >= SHORTEST_STRETCH
    );
  }

  /** The stretches that are far outside their ranges and have not come back, the clearest first. */
  departures(): Departure[] {
    const recent = HOURS_BACK.map((back) => this.hour - back).filter((from) => this.isTestable(from));
    const midnight = this.moment.today * HOURS;
    const latest = this.stretchFrom(recent[0] ?? midnight);
    return [...new Set(this.isTestable(midnight) ? [...recent, midnight] : recent)]
      .flatMap((from) => this.departureOf(this.stretchFrom(from)) ?? [])
      .filter(({ side }) => !isAsUsual(latest, side))
      .sort((a, b) => b.deviations - a.deviations);
  }

  paceOf({ from, to, count, expected }: LatestStretch): Pace {
    const { forecast } = this;
    return {
      since: startOfHour(forecast.days, from),
      count,
      range: rangeOf(expected, forecast.errorIn(from, to)),
    };
  }

  today(): TodaysPace {
    const { today } = this.moment;
    const soFar = this.stretchFrom(today * HOURS);
    const pace = { ...this.paceOf(soFar), wholeDay: this.forecast.rangeOfDay(today) };
    const far =
      this.departures().at(0) ?? (this.isTestable(soFar.from) ? this.departureOf(soFar) : undefined);
    if (far) return { ...pace, verdict: `far-${far.side}`, evidence: this.paceOf(far) };
    // Until the lag has passed, nothing is expected yet.
    const isAbove = soFar.expected > 0 && pace.count > pace.range.high;
    return { ...pace, verdict: pace.count < pace.range.low ? 'below' : isAbove ? 'above' : 'within' };
  }
}
