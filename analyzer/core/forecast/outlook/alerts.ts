import { type Alert, MEASURES, type Told } from '../../../../contract/outlook.js';
import { DAY } from '../../../../support/time.js';
import { dayOfHour, hourAt, HOURS } from './counted-days.js';
import type { CalendarForecast, Forecasts } from './forecast.js';
import { type Departure, isAsUsual, type SiteTime, Pacing } from './pace.js';

/** An incident that was told so many days ago is over, if only because the forecast has given way. */
export const DAYS_OF_INCIDENT = 21;
/** An incident ends with a spell as usual: this long, and expected to bring this count and this part of a day. */
const RECOVERY = { hours: 4, count: 20, ofDay: 0.25 };
/** That all has stopped is news even in a slump, as parts of what was expected. */
const STANDSTILL = { now: 0.05, before: 0.3 };

/** Whether something ended the incident between the time it was told and the start of a departure. */
function hasEnded(forecast: CalendarForecast, told: Told, departure: Departure, today: number): boolean {
  const isStandstill = departure.count <= STANDSTILL.now * departure.expected;
  let from = hourAt(forecast.days, today, Date.parse(told.to)) + 1;
  for (let to = from + RECOVERY.hours; to <= departure.from; to++) {
    const spell = { count: forecast.countIn(from, to), expected: forecast.expectedIn(from, to) };
    const midnight = dayOfHour(from) * HOURS;
    const enough = Math.max(RECOVERY.count, RECOVERY.ofDay * forecast.expectedIn(midnight, midnight + HOURS));
    if (to - from < RECOVERY.hours || spell.expected < enough) continue;
    if (isAsUsual(spell, told.side) || (isStandstill && spell.count >= STANDSTILL.before * spell.expected))
      return true;
    from = to;
  }
  return false;
}

/** The alert that is due, if any. Conversions that move along with visits belong to the visits' incident. */
export function findAlert(forecasts: Forecasts, moment: SiteTime, told: readonly Told[]): Alert | undefined {
  const { today, now } = moment;
  const recent = told.filter(({ to }) => now - Date.parse(to) < DAYS_OF_INCIDENT * DAY);
  for (const measure of MEASURES) {
    if (!forecasts[measure].covers(today)) continue;
    const pacing = new Pacing(forecasts[measure], moment);
    const isNews = (departure: Departure): boolean =>
      recent
        .filter((earlier) => earlier.side === departure.side && [measure, 'visits'].includes(earlier.measure))
        .every((earlier) => hasEnded(forecasts[earlier.measure], earlier, departure, today));
    const departure = pacing.departures().find(isNews);
    if (!departure) continue;
    const { since, count, range } = pacing.paceOf(departure);
    const [from, to] = [since, now].map((time) => new Date(time).toISOString());
    return { measure, side: departure.side, from, to, count, ...range };
  }
  return undefined;
}
