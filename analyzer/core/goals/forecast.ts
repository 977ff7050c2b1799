import type { GoalReport, Range } from '../../../contract/report/index.js';
import { indices, sum } from '../../../support/arrays.js';
import { DAY } from '../../../support/time.js';
import { type Day, dayOfShift, daysBefore, EARLINESS, forecastSpan, WEEK } from '../forecast/daily.js';
import { countRange, DEVIATIONS_80, holds } from '../forecast/ranges.js';
import { type Coverage, isCovered } from '../traffic/coverage.js';
import type { Census } from '../traffic/index.js';
import { sessionAt } from '../traffic/usual.js';
import { NEVER, type Reach, type RunGoal, sessionsReaching } from './reach.js';

/** The half-life of a conversion rate, in days. Conversions are few, so it is longer than for a page's views. */
const RATE_MEMORY = 14;
const DAYS_REHEARSED = 14;
const CHECKS_KEPT = 90;
const SPANS = { day: 1, week: WEEK };

/** Visits, conversions and their value, in the sessions that start from `from` up to `to`. */
export function totalsBetween({ start }: Census, goal: Reach, from: number, to: number) {
  const [first, end] = [sessionAt(start, from), sessionAt(start, to)];
  let [reached, value] = [0, 0];
  for (let session = first; session < end; session++) {
    if (goal.from[session] !== NEVER) reached++;
    value += goal.value[session];
  }
  return { visits: end - first, reached, value: cents(value) };
}

/** Sums of prices pick up binary noise. */
export const cents = (value: number): number => Math.round(value * 100) / 100;

/** The value of so many conversions varies with their number, and with the size of each. */
function valueRange({ expected, low, high }: Range, values: number[]): Range {
  const mean = sum(values) / values.length;
  const variance = sum(values.map((value) => (value - mean) ** 2)) / values.length;
  const countVariance = ((high - low + 1) / (2 * DEVIATIONS_80)) ** 2;
  const inMeans = countRange(
    100 * expected,
    100 ** 2 * (countVariance + expected * (1 + expected / values.length) * (variance / mean ** 2)),
  );
  // With no conversion there is no value either.
  return {
    expected: cents(expected * mean),
    low: low === 0 ? 0 : cents((inMeans.low * mean) / 100),
    high: cents((inMeans.high * mean) / 100),
  };
}

type Forecasts = Pick<GoalReport, 'forecast' | 'pending' | 'checks' | 'rehearsed'>;

/** Forecasts a goal from where the records end, and checks its earlier forecasts whose time has passed and is covered. */
export function forecastGoal(
  traffic: Census,
  goal: RunGoal,
  coverage: Coverage,
  previous?: Forecasts,
  shiftedAt?: number,
): Forecasts {
  const { until } = coverage;
  const endOf = ({ from, span }: Forecasts['pending'][number]) => Date.parse(from) + SPANS[span] * DAY;
  const earlier =
    previous?.pending.filter(({ from }) => Date.parse(from) >= coverage.from && Date.parse(from) < until) ??
    [];
  const checked = earlier
    .filter((forecast) => isCovered(coverage, Date.parse(forecast.from), endOf(forecast), EARLINESS))
    .map((forecast) => ({
      ...forecast,
      reached: totalsBetween(traffic, goal, Date.parse(forecast.from), endOf(forecast)).reached,
    }));
  const checks = [...(previous?.checks ?? []), ...checked].slice(-CHECKS_KEPT);
  const pending = earlier.filter((forecast) => endOf(forecast) > until + EARLINESS).slice(-CHECKS_KEPT);

  const days = daysBefore(coverage, until, (from, to) => {
    const { visits, reached } = totalsBetween(traffic, goal, from, to);
    return [visits, reached];
  });
  const after = (past: Day[], span: number, shiftDay = 0): Range =>
    forecastSpan(past, span, RATE_MEMORY, shiftDay)[1];
  const held = indices(days.length)
    .slice(-DAYS_REHEARSED)
    .flatMap((day) => {
      const past = days.slice(0, day);
      return days[day] && past.some(Boolean) ? [holds(after(past, 1), days[day][1])] : [];
    });
  const rehearsed = { checked: held.length, held: held.filter(Boolean).length };
  if (days.length === 0) return { pending, checks, rehearsed };

  const from = new Date(until).toISOString();
  const [day, week] = [SPANS.day, SPANS.week].map((span) =>
    after(days, span, dayOfShift(days, until, shiftedAt)),
  );
  const values = sessionsReaching(goal).map((session) => goal.value[session]);
  const value =
    sum(values) > 0 ? { day: valueRange(day, values), week: valueRange(week, values) } : undefined;
  return {
    forecast: { from, day, week, value },
    pending: [...pending, { from, span: 'day', forecast: day }, { from, span: 'week', forecast: week }],
    checks,
    rehearsed,
  };
}
