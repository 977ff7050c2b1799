import { findAlert } from '../../analyzer/core/forecast/outlook/alerts.js';
import { type CountedDay, HOURS } from '../../analyzer/core/forecast/outlook/counted-days.js';
import { forecastsOf } from '../../analyzer/core/forecast/outlook/forecast.js';
import { Pacing } from '../../analyzer/core/forecast/outlook/pace.js';
import { holds } from '../../analyzer/core/forecast/ranges.js';
import type { Alert, Measure } from '../../contract/outlook.js';
import type { Range } from '../../contract/report/index.js';
import { indices, sum } from '../../support/arrays.js';
import { DAY, HOUR } from '../../support/time.js';
import { rounded } from '../measure.js';
import { SLOT, SLOTS, type TrafficRecord } from './record.js';

/** Takes in a record slot by slot, so that nothing later can be seen. */
class Replay {
  readonly days = new Map<number, CountedDay>();
  readonly forecasts = forecastsOf(this.days);

  constructor(private readonly record: TrafficRecord) {}

  /** Gives the last moment of the slot. */
  take(slot: number) {
    const { firstDay, visits, conversions } = this.record;
    const today = firstDay + Math.floor(slot / SLOTS.day);
    const hours = (value: number) => indices(HOURS).fill(value);
    if (!this.days.has(today))
      this.days.set(today, {
        start: today * DAY,
        lengths: hours(1),
        visits: hours(0),
        conversions: hours(0),
      });
    const [day, hour] = [this.days.get(today)!, Math.floor((slot % SLOTS.day) / SLOTS.hour)];
    day.visits[hour] += visits[slot];
    day.conversions[hour] += conversions[slot];
    return { today, now: firstDay * DAY + (slot + 1) * SLOT - 1 };
  }

  /** Hides, while `look` runs, the conversions that are still to come at the end of the slot. */
  asSeen<Result>(slot: number, look: () => Result): Result {
    const { conversions } = this.days.get(this.record.firstDay + Math.floor(slot / SLOTS.day))!;
    const whole = [...conversions];
    let hidden = this.record.pending[slot];
    for (let hour = HOURS - 1; hour >= 0 && hidden > 0; hour--) {
      conversions[hour] = Math.max(0, whole[hour] - hidden);
      hidden -= whole[hour];
    }
    const result = look();
    conversions.splice(0, HOURS, ...whole);
    return result;
  }
}

/** The alerts of a look at the end of each slot from `from` up to `to`, and how many days were watched. */
export function replayAlerts(record: TrafficRecord, from = 0, to = record.visits.length) {
  const replay = new Replay(record);
  const alerts: Alert[] = [];
  let watched = 0;
  for (let slot = 0; slot < Math.min(to, record.visits.length); slot++) {
    const moment = replay.take(slot);
    if (slot < from || !replay.forecasts.visits.covers(moment.today)) continue;
    watched++;
    const alert = replay.asSeen(slot, () => findAlert(replay.forecasts, moment, alerts));
    if (alert) alerts.push(alert);
  }
  return { alerts, days: watched / SLOTS.day };
}

/** How often the ranges held, and the days' error beside that of the same weekday last week. Empty days are left out. */
export function scoreRanges(record: TrafficRecord, measure: Measure) {
  const replay = new Replay(record);
  const forecast = replay.forecasts[measure];
  const cases: Record<
    'day' | 'hour' | 'soFar' | 'weekAhead',
    { range: Range; actual: number; lastWeek: number }[]
  > = {
    day: [],
    hour: [],
    soFar: [],
    weekAhead: [],
  };
  const add = (
    kind: keyof typeof cases,
    range: Range,
    from: number,
    to: number,
    actual = forecast.countIn(from, to),
  ) => {
    const day = replay.days.get(Math.floor(from / HOURS) - 7);
    if (day && sum(day.visits) > 0)
      cases[kind].push({ range, actual, lastWeek: forecast.countIn(from - 7 * HOURS, to - 7 * HOURS) });
  };
  for (let slot = 0; slot < record.visits.length; slot++) {
    const moment = replay.take(slot);
    const { today, now } = moment;
    const midnight = slot - (slot % SLOTS.day);
    if ((slot + 1) % SLOTS.hour > 0 || !forecast.covers(today)) continue;
    if (sum(record.visits.slice(midnight, midnight + SLOTS.day)) === 0) continue;
    const [first, hour] = [today * HOURS, Math.floor(now / HOUR)];
    add('hour', forecast.rangeOfHour(hour), hour, hour + 1);
    const { range, count } = replay.asSeen(slot, () => new Pacing(forecast, moment).today());
    add('soFar', range, first, hour + 1, count);
    if (hour + 1 < first + HOURS) continue;
    add('day', forecast.rangeOfDay(today), first, hour + 1);
    if (forecast.covers(today - 7)) add('weekAhead', forecast.rangeAhead(today - 7, 7), first, hour + 1);
  }
  return Object.fromEntries(
    Object.entries(cases)
      .filter(([, some]) => some.length > 0)
      .map(([kind, some]) => {
        const errorOf = (guess: (one: (typeof some)[number]) => number) =>
          rounded(
            sum(some.map((one) => Math.abs(guess(one) - one.actual))) / sum(some.map(({ actual }) => actual)),
          );
        const held = rounded(some.filter(({ range, actual }) => holds(range, actual)).length / some.length);
        const errors = {
          error: errorOf(({ range }) => range.expected),
          lastWeek: errorOf(({ lastWeek }) => lastWeek),
        };
        return [kind, { cases: some.length, held, ...errors }];
      }),
  );
}
