// All traffic here is simulated.
import { expect, test } from 'vitest';
import { findAlert } from '../../../../analyzer/core/forecast/outlook/alerts.js';
import {
  countedDaysOf,
  hourAt,
  startOfHour,
} from '../../../../analyzer/core/forecast/outlook/counted-days.js';
import { forecastsOf } from '../../../../analyzer/core/forecast/outlook/forecast.js';
import { Pacing } from '../../../../analyzer/core/forecast/outlook/pace.js';
import { datesOf, intervalsOf } from '../../../../analyzer/core/query/dates.js';
import { planted, simulateRecord, SLOTS } from '../../../../bench/alerts/record.js';
import { replayAlerts, scoreRanges } from '../../../../bench/alerts/replay.js';
import { indices } from '../../../../support/arrays.js';
import { DAY, HOUR } from '../../../../support/time.js';

/** Days from 0, with so many visits in each hour. */
function daysOf(count, visitsIn) {
  const hours = indices(24 * count).map((hour) => ({
    name: new Date(hour * HOUR).toISOString(),
    start: hour * HOUR,
    visits: visitsIn(Math.floor(hour / 24), hour % 24),
    conversions: 0,
  }));
  return countedDaysOf(hours);
}

const visitsOf = (count, visitsIn) => forecastsOf(daysOf(count, visitsIn)).visits;

test('a forecast needs a week of known days, one of them recent, and conversions for conversions', () => {
  const { visits, conversions } = forecastsOf(daysOf(40, (day) => (day < 20 ? 10 : 0)));
  expect(indices(40).filter((day) => visits.covers(day))).toEqual(indices(34).slice(7));
  expect(conversions.covers(15)).toBe(false);
});

test("a day's ranges owe nothing to that day or later ones", () => {
  const visitsIn = (day, hour) => 5 + ((day * 7 + hour * 3) % 11);
  const [one, other] = [
    visitsOf(40, visitsIn),
    visitsOf(40, (day, hour) => (day < 30 ? visitsIn(day, hour) : 99)),
  ];
  other.rangeOfDay(39);
  const rangesOf = (visits) => [
    visits.rangeOfDay(30),
    visits.rangeOfHour(30 * 24 + 9),
    visits.rangeAhead(30, 7),
  ];
  expect(rangesOf(other)).toEqual(rangesOf(one));
});

test('outages and missing days are no history, but days of rest are', () => {
  const broken = visitsOf(30, (day, hour) => (day === 25 || (day === 28 && hour > 11) ? 0 : 50));
  expect(broken.rangeOfDay(29).expected).toBeCloseTo(1200, 0);
  const resting = visitsOf(43, (day) => (day % 7 === 0 ? 0 : 50));
  expect(resting.rangeOfDay(42).expected).toBeLessThan(60);
});

test('the day after a tenfold peak is as usual', () => {
  const visits = visitsOf(30, (day, hour) => (day === 28 ? 500 : day < 29 || hour < 12 ? 50 : 0));
  const pace = new Pacing(visits, { today: 29, now: 29 * DAY + 12 * HOUR }).today();
  expect(pace.verdict).toMatch(/^(within|below)$/);
  expect(pace.wholeDay.expected).toBeLessThan(1.2 * 1200);
});

test("an hour's usual visits are no surge, however early in it they come", () => {
  const visits = visitsOf(30, (day, hour) => (day < 29 || hour < 2 ? 500 : 0));
  expect(new Pacing(visits, { today: 29, now: 29 * DAY + 1.35 * HOUR }).departures()).toEqual([]);
});

test.for([
  ['Europe/Berlin', '2026-03-29', 23],
  ['Europe/Berlin', '2026-10-25', 25],
  ['America/Santiago', '2026-09-06', 23],
  ['Asia/Kolkata', '2026-09-06', 24],
])('in %s, each time of %s falls in the hour that its clock shows', ([timeZone, date, length]) => {
  const hours = intervalsOf(datesOf({ from: date, to: date }, timeZone, 0), 'hour');
  const days = countedDaysOf(hours.map((hour) => ({ ...hour, visits: 1, conversions: 0 })));
  expect(hours).toHaveLength(length);
  for (const { name, start } of hours) {
    const hour = hourAt(days, Date.parse(date) / DAY, start + 1);
    expect(hour % 24).toBe(Number(name.slice(11, 13)));
    expect(startOfHour(days, hour)).toBe(
      hours.find((first) => first.name.startsWith(name.slice(0, 13))).start,
    );
  }
});

test('a broken checkout that was told of does not hide a dead site', () => {
  const forecasts = forecastsOf(daysOf(30, (day, hour) => (day < 29 || hour < 15 ? 50 : 0)));
  const toldOf = (measure) => [{ measure, side: 'below', to: new Date(29 * DAY + 14 * HOUR).toISOString() }];
  const moment = { today: 29, now: 29 * DAY + 17 * HOUR };
  expect(findAlert(forecasts, moment, toldOf('visits'))).toBeUndefined();
  expect(findAlert(forecasts, moment, toldOf('conversions'))).toMatchObject({ measure: 'visits', count: 0 });
});

const record = simulateRecord({ kind: 'steady', visitsADay: 5000, days: 42, seed: 1 });

test('about eight ranges in ten hold, and untouched traffic is left in peace', () => {
  const { day, hour, soFar } = scoreRanges(record, 'visits');
  for (const { held } of [day, hour, soFar]) expect(Math.abs(held - 0.82)).toBeLessThan(0.13);
  expect(replayAlerts(record).alerts.length).toBeLessThan(2);
});

test.for([
  [0, 0, 'visits', 'below'],
  [0.4, 0.4, 'visits', 'below'],
  [3, 3, 'visits', 'above'],
  [1, 0, 'conversions', 'below'],
])(
  'visits times %d and conversions times %d, for four days, make one alert',
  ([visits, conversions, measure, side]) => {
    const slot = 37 * SLOTS.day + 15 * SLOTS.hour;
    expect(replayAlerts(planted(record, slot, { visits, conversions }), slot).alerts).toMatchObject([
      { measure, side },
    ]);
  },
);
