import { expect, test } from 'vitest';
import { holds } from '../../../../analyzer/core/forecast/ranges.js';
import { forecastViews, viewsBetween } from '../../../../analyzer/core/forecast/views.js';
import { DEFAULT_END, sampleSite, simulate } from '../../../../demo/index.js';
import { DAY } from '../../../../support/time.js';
import { contextOf } from '../../../helpers/context.js';
import { sessionsOver } from '../../../helpers/sessions.js';

function forecastAfter(viewsByDay) {
  const sessions = viewsByDay.flatMap((views, day) =>
    sessionsOver(
      Array.from({ length: views }, () => ['/']),
      day * DAY,
      1000,
    ),
  );
  const until = viewsByDay.length * DAY;
  return forecastViews(contextOf(sessions, { until }), until);
}

test('tomorrow follows the weekly rhythm', () => {
  const week = [100, 100, 100, 100, 100, 20, 20];
  const { total } = forecastAfter([...week, ...week, ...week, ...week, ...week.slice(0, 5)]);
  expect(total.day.expected).toBeLessThan(35);
  expect(holds(total.day, 20) && holds(total.week, 540)).toBe(true);
});

test('a hole in the records of a busy site is not taken for a quiet day', () => {
  expect(forecastAfter([200, 200, 200, 0, 0]).total.day.expected).toBeCloseTo(200);
});

test('less than a day of traffic gives no forecast of views', () => {
  const context = contextOf(sessionsOver([['/'], ['/']]));
  expect(forecastViews(context, context.coverage.until)).toBeUndefined();
});

test('on simulated traffic, about eight ranges in ten hold the next day', () => {
  const context = contextOf(simulate(sampleSite(), { sessions: 15_000, days: 50 }));
  const { traffic } = context;
  const held = Array.from({ length: 14 }, (_, back) => DEFAULT_END - (back + 1) * DAY).flatMap((from) => {
    const outcome = viewsBetween(traffic, from, from + DAY);
    return forecastViews(context, from).pages.map(({ page, day }) =>
      holds(day, outcome[traffic.pages.find(page)]),
    );
  });
  const share = held.filter(Boolean).length / held.length;
  expect(share).toBeGreaterThan(0.73);
  expect(share).toBeLessThan(0.89);
});

test('a folded section is forecast in place of its rare pages', () => {
  const visits = Array.from({ length: 3000 }, (_, visit) => ['/', `/products/p${visit % 1000}`]);
  const context = contextOf(sessionsOver(visits, 0, DAY / 1000));
  const { pages, sections } = forecastViews(context, 3 * DAY);
  expect(pages.map(({ page }) => page)).toEqual(['/']);
  expect(sections).toMatchObject([{ page: '/products/*', day: { expected: expect.closeTo(1000) } }]);
});
