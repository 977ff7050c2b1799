import { expect, test } from 'vitest';
import { BOOKING } from '../../../../demo/booking.js';
import { DEFAULT_END, sampleSite, simulate, throughFunnel } from '../../../../demo/index.js';
import { DAY } from '../../../../support/time.js';
import { goalsIn } from '../../../helpers/goals.js';

const sessions = [...throughFunnel(simulate(sampleSite(), { sessions: 18_000, days: 60 }), BOOKING)];
const startOf = ({ views }) => views[0].time;
const conversionsFrom = (from, days) =>
  sessions.filter(
    (session) => session.events && startOf(session) >= from && startOf(session) < from + days * DAY,
  ).length;

function nights(daysAgo) {
  let goals;
  for (const until of daysAgo.map((days) => DEFAULT_END - days * DAY))
    goals = goalsIn(
      sessions.filter((session) => startOf(session) < until),
      [],
      { until, previous: goals },
    );
  return goals[0];
}

test('each night’s forecast is checked against what then came, and about 8 ranges in 10 hold', () => {
  const { checks, pending } = nights(Array.from({ length: 41 }, (_, night) => 40 - night));
  expect(checks.filter(({ span }) => span === 'day')).toHaveLength(40);
  expect(checks.filter(({ span }) => span === 'week')).toHaveLength(34);
  expect(pending).toHaveLength(8);
  for (const { from, span, reached } of checks)
    expect(reached).toBe(conversionsFrom(Date.parse(from), span === 'day' ? 1 : 7));
  const held = checks.filter(({ forecast, reached }) => reached >= forecast.low && reached <= forecast.high);
  expect(held.length / checks.length).toBeGreaterThan(0.7);
  expect(held.length / checks.length).toBeLessThan(0.97);
});

test('a second run of one night replaces its forecast, and a missed night loses no check', () => {
  expect(nights([3, 3, 0]).checks).toMatchObject([
    { span: 'day', reached: conversionsFrom(DEFAULT_END - 3 * DAY, 1) },
  ]);
});

test('value is forecast with a range around it', () => {
  const { forecast, value, reached } = nights([0]);
  const { expected, low, high } = forecast.value.week;
  expect(expected / forecast.week.expected).toBeCloseTo(value / reached, 1);
  expect(0 < low && low < expected && expected < high).toBe(true);
});
