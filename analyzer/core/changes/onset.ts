import type { Change } from '../../../contract/report/index.js';
import { sum } from '../../../support/arrays.js';
import { WEEK } from '../forecast/daily.js';
import { chanceOf } from '../insights/significance.js';

// Finds the day on which a series left its level, by least squares on a scale where its noise is even.

/** Counts are scaled as if days differed by this share: by their root where small, and their logarithm where large. */
const SWING = 0.2;
/** However even the days have been, they are taken to differ by this share. */
const LEAST_SWING = 0.04;
/** A busy day is often followed by another. The correlation is measured, and kept within these. */
const PERSISTENCE = { least: 0.2, most: 0.6 };
const SHORTEST_TREND = 10;
/** A trend must fit better than a shift by this many times the variance. */
const TREND_MARGIN = 2;
/** And it is given a first day only where that fits so much better than a trend through all the days. */
const ONSET_MARGIN = 6;
const FEWEST_SPARE_DAYS = 5;

/** A whole day of a series. */
export interface DayPoint {
  /** Days since 1970. */
  day: number;
  value: number;
  /** One over the variance that chance alone would give it. */
  weight: number;
}

export interface Pattern {
  shape: Change['shape'];
  /** Its first day, as days since 1970. */
  began: number;
}

export interface PatternFit extends Pattern {
  /** 1 for a rise and -1 for a fall. */
  direction: number;
  /** That steady traffic would fit this one pattern as well. */
  chance: number;
  /** The last days have not gone back to the old level. */
  holds: boolean;
}

export function countPoints(days: number[], counts: number[]): DayPoint[] {
  const mean = sum(counts) / counts.length;
  const weight = (1 + SWING ** 2 * mean) / (1 + LEAST_SWING ** 2 * mean);
  return days.map((day, at) => ({
    day,
    value: (2 / SWING) * Math.asinh(SWING * Math.sqrt(counts[at] + 3 / 8)),
    weight,
  }));
}

export function ratePoints(days: number[], counts: number[], sizes: number[]): DayPoint[] {
  // A crowded day is no surer than a usual one, as its crowd may be of one kind.
  const mean = sum(sizes) / sizes.filter(Boolean).length;
  return days.flatMap((day, at) =>
    sizes[at] > 0
      ? [
          {
            day,
            value: 2 * Math.asin(Math.sqrt(Math.min(1, counts[at] / sizes[at]))),
            weight: Math.min(sizes[at], mean),
          },
        ]
      : [],
  );
}

const heightAt = ({ shape, began }: Pattern, day: number): number =>
  day < began ? 0 : shape === 'trend' ? day - began + 1 : 1;

/** The points, with a level for each weekday or (where `period` is 1) with one level for all. */
class Regression {
  private readonly groups: number[];
  private readonly weights: Float64Array;
  private readonly values: number[];
  private readonly squares: number;
  readonly freedom: number;

  constructor(
    private readonly points: DayPoint[],
    period: number,
  ) {
    this.groups = points.map(({ day }) => (day - points[0].day) % period);
    this.weights = new Float64Array(period);
    for (const [at, { weight }] of points.entries()) this.weights[this.groups[at]] += weight;
    this.values = this.centred(points.map(({ value }) => value));
    this.squares = sum(this.values.map((value, at) => points[at].weight * value ** 2));
    this.freedom = points.length - this.weights.filter(Boolean).length - 1;
  }

  private centred(values: number[]): number[] {
    const sums = this.weights.map(() => 0);
    for (let at = 0; at < values.length; at++) sums[this.groups[at]] += this.points[at].weight * values[at];
    return values.map((value, at) => value - sums[this.groups[at]] / this.weights[this.groups[at]]);
  }

  /** The pattern's best slope, and how much of the sum of squares it explains. */
  solve(pattern: Pattern): { slope: number; explained: number } {
    const { points, groups, weights, values } = this;
    const sums = [0, 0, 0, 0, 0, 0, 0];
    let [product, spread] = [0, 0];
    for (let at = points.length - 1; at >= 0 && points[at].day >= pattern.began; at--) {
      const height = heightAt(pattern, points[at].day);
      const weighted = points[at].weight * height;
      sums[groups[at]] += weighted;
      product += weighted * values[at];
      spread += weighted * height;
    }
    for (let group = 0; group < weights.length; group++) spread -= sums[group] ** 2 / (weights[group] || 1);
    return spread > 1e-9
      ? { slope: product / spread, explained: product ** 2 / spread }
      : { slope: 0, explained: 0 };
  }

  varianceLeft(explained: number): number {
    return Math.max(1, (this.squares - explained) / this.freedom);
  }

  fit(pattern: Pattern): PatternFit {
    const { points, freedom } = this;
    const { slope, explained } = this.solve(pattern);
    const heights = points.map(({ day }) => heightAt(pattern, day));
    const errors = this.centred(heights).map((height, at) => this.values[at] - slope * height);
    const scaled = errors.map((error, at) => error * Math.sqrt(points[at].weight));
    const variance = this.varianceLeft(explained);
    const measured = sum(scaled.map((error, at) => error * (scaled[at - 1] ?? 0))) / (variance * freedom);
    const persistence = Math.min(PERSISTENCE.most, Math.max(PERSISTENCE.least, measured));
    const length = heights.filter(Boolean).length;
    const inflation = 1 + ((1 - 1 / length) * 2 * persistence) / (1 - persistence);
    const ending = Math.min(3, Math.ceil(length / 2));
    const kept = 1 + sum(errors.slice(-ending)) / (slope * sum(heights.slice(-ending)));
    return {
      ...pattern,
      direction: Math.sign(slope),
      chance: freedom < FEWEST_SPARE_DAYS ? 1 : chanceOf(explained / variance / inflation, freedom),
      holds: kept > 0.5,
    };
  }

  bestFit(): PatternFit {
    const last = this.points[this.points.length - 1].day;
    let [level, trend] = [0, 1].map(() => ({
      pattern: { shape: 'day', began: last } as Pattern,
      explained: 0,
    }));
    const better = (best: typeof level, pattern: Pattern): typeof level => {
      const { explained } = this.solve(pattern);
      return explained > best.explained ? { pattern, explained } : best;
    };
    for (const { day: began } of this.points.slice(1)) {
      level = better(level, { shape: began === last ? 'day' : 'shift', began });
      if (last - began + 1 >= SHORTEST_TREND) trend = better(trend, { shape: 'trend', began });
    }
    const variance = this.varianceLeft(trend.explained);
    if (trend.explained - level.explained <= TREND_MARGIN * variance) return this.fit(level.pattern);
    const throughout: Pattern = { shape: 'trend', began: this.points[1].day };
    const hasOnset = trend.explained - this.solve(throughout).explained > ONSET_MARGIN * variance;
    return this.fit(hasOnset ? trend.pattern : throughout);
  }
}

/** Weekdays take away noise, but in a short series they also take most of the days that could measure it. */
const regressionsOf = (points: DayPoint[]): Regression[] =>
  points.length > WEEK ? [WEEK, 1].map((period) => new Regression(points, period)) : [];

/** The patterns that fit best: with a level for each weekday, and with one for all. */
export const bestFits = (points: DayPoint[]): PatternFit[] =>
  regressionsOf(points).map((one) => one.bestFit());

/** The chance of so good a fit in the same direction, for a pattern that was found in another series. */
export function chanceOfSame(points: DayPoint[], found: PatternFit): number {
  const fits = regressionsOf(points).map((one) => one.fit(found));
  return Math.min(1, ...fits.map(({ direction, chance }) => (direction === found.direction ? chance : 1)));
}
