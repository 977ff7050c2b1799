import { type Alert, type Measure, MEASURES, type Told } from '../../../../contract/outlook.js';
import { DAY } from '../../../../support/time.js';
import { dayOfHour, hourAt, HOURS } from './counted-days.js';
import type { CalendarForecast, Forecasts } from './forecast.js';
import { type Departure, isAsUsual, type SiteTime, Pacing } from './pace.js';

/** An incident that was told so many days ago is over: by then its level is the usual one. */
export const DAYS_OF_INCIDENT = 21;
/** An incident ends with a spell as usual: this long, and expected to bring this count and this part of a day. */
const RECOVERY = { hours: 4, count: 20, ofDay: 0.25 };
/** That all has stopped is news even in a slump, as parts of what was expected. */
const STANDSTILL = { now: 0.05, before: 0.3 };

const isStandstill = ({ count, expected }: Departure): boolean => count <= STANDSTILL.now * expected;

/**
 * Whether something ended the incident between the time it was told and the start of a departure. It goes by the
 * level before the incident, since the forecast soon follows one that lasts.
 */
function hasEnded(forecast: CalendarForecast, told: Told, departure: Departure, today: number): boolean {
  const toldIn = hourAt(forecast.days, today, Date.parse(told.to));
  const origin = dayOfHour(toldIn);
  let [from, count, expected] = [toldIn + 1, 0, 0];
  for (let hour = from; hour < departure.from; hour++) {
    count += forecast.countIn(hour, hour + 1);
    expected += forecast.expectedAsOf(origin, hour, hour + 1);
    if (hour + 1 - from < RECOVERY.hours || expected < RECOVERY.count) continue;
    if (expected < RECOVERY.ofDay * forecast.expectedIn(origin * HOURS, (origin + 1) * HOURS)) continue;
    if (isAsUsual({ count, expected }, told.side)) return true;
    if (isStandstill(departure) && count >= STANDSTILL.before * expected) return true;
    [from, count, expected] = [hour + 1, 0, 0];
  }
  return false;
}

/** Visits and conversions that move the same way are one incident, but a broken checkout never hides a dead site. */
function mayBelongTo(told: Told, measure: Measure, departure: Departure): boolean {
  const isWorse = told.measure === 'conversions' && measure === 'visits' && isStandstill(departure);
  return told.side === departure.side && !isWorse;
}

/** The alert that is due, if any. */
export function findAlert(forecasts: Forecasts, moment: SiteTime, told: readonly Told[]): Alert | undefined {
  const { today, now } = moment;
  const recent = told.filter(({ to }) => now - Date.parse(to) < DAYS_OF_INCIDENT * DAY);
  for (const measure of MEASURES) {
    if (!forecasts[measure].covers(today)) continue;
    const pacing = new Pacing(forecasts[measure], moment);
    const isNews = (departure: Departure): boolean =>
      recent
        .filter((earlier) => mayBelongTo(earlier, measure, departure))
        .every((earlier) => hasEnded(forecasts[earlier.measure], earlier, departure, today));
    const departure = pacing.departures().find(isNews);
    if (!departure) continue;
    const { since, count, range } = pacing.paceOf(departure);
    const [from, to] = [since, now].map((time) => new Date(time).toISOString());
    return { measure, side: departure.side, from, to, count, ...range };
  }
  return undefined;
}
