import { expect, test } from 'vitest';
import { chanceOf } from '../../../../analyzer/core/insights/significance.js';
import { describeDays } from '../../../../analyzer/core/insights/trends.js';
import { HOUR } from '../../../../support/time.js';
import { contextOf } from '../../../helpers/context.js';

test.each([
  ['Europe/Madrid', '2026-03-27T10:00Z', { '2026-03-28': 24, '2026-03-29': 23 }],
  ['America/Santiago', '2026-09-04T10:00Z', { '2026-09-05': 24, '2026-09-06': 23 }],
  ['Australia/Sydney', '2026-04-03T01:00Z', { '2026-04-04': 24, '2026-04-05': 25 }],
  ['Pacific/Kiritimati', '2026-01-01T01:00Z', { '2026-01-02': 24, '2026-01-03': 24 }],
])('days are whole, and run from midnight to midnight in %s', (timeZone, from, hours) => {
  const hourly = Array.from({ length: 72 }, (_, hour) => ({
    id: `${hour}`,
    views: [{ page: '/', time: Date.parse(from) + hour * HOUR }],
  }));
  const { days } = describeDays(contextOf(hourly, { timeZone }), []);
  expect(Object.fromEntries(days.map(({ day, sessions }) => [day, sessions]))).toEqual(hours);
});

test.each([
  [2.576, Infinity, 0.01],
  [3.169, 10, 0.01],
  [4.587, 10, 0.001],
  [3.646, 30, 0.001],
])(
  'the chance of t = %f with %f degrees of freedom is a little above the tables’ %f',
  (t, freedom, chance) => {
    expect(chanceOf(t ** 2, freedom) / chance).toBeGreaterThan(1);
    expect(chanceOf(t ** 2, freedom) / chance).toBeLessThan(1.2);
  },
);
