// Simulated visits: faults that began lately must not be called ordinary anywhere in the summary.
import { expect, test } from 'vitest';
import { lastShift } from '../../analyzer/core/changes/shifts.js';
import { forecastViews } from '../../analyzer/core/forecast/views.js';
import { DEFAULT_END } from '../../demo/index.js';
import { summarize } from '../../report/index.js';
import { DAY } from '../../support/time.js';
import { contextOf } from '../helpers/context.js';
import { findingsOf } from '../helpers/findings.js';
import { visitOf } from '../helpers/goals.js';
import { fullReport } from './fixture.js';

const ORDINARY = [
  [80, '/ /about'],
  [40, '/blog'],
  [15, '/ /order'],
  [15, '/ /order /thank-you'],
];

/** Four weeks, whose last `days` have other kinds of visit. */
const weeksEndingIn = (kinds, days = 5) =>
  Array.from({ length: 28 }, (_, day) =>
    (day < 28 - days ? ORDINARY : kinds).flatMap(([count, steps], kind) =>
      Array.from({ length: count }, (_unused, index) =>
        visitOf(
          `${day}-${kind}-${index}`,
          steps,
          Math.round(DEFAULT_END - (28 - day - (index + 0.5) / (count + 1)) * DAY),
        ),
      ),
    ),
  ).flat();

const base = fullReport();

function summaryOf(sessions) {
  const { goals, insights, edits } = findingsOf(sessions, { until: DEFAULT_END });
  const report = {
    ...base,
    goals,
    insights,
    edits,
    titles: {},
    data: { ...base.data, sessions: sessions.length },
  };
  return {
    goals,
    insights,
    text: summarize(report)
      .flatMap(({ sentences }) => sentences)
      .join('\n'),
  };
}

test('the ordinary loss that is named is one near the goal, and not the home page', () => {
  const { text } = summaryOf(weeksEndingIn(ORDINARY));
  expect(text).toContain('the largest ordinary loss is at “/order”, where 420 of 840 visits get no nearer.');
  expect(text).toContain('Nothing has failed');
});

test('a step that broke lately is named, and its goal is forecast from the new level', () => {
  const { goals, text } = summaryOf(
    weeksEndingIn([...ORDINARY.slice(0, 2), [27, '/ /order'], [3, '/ /order /thank-you']]),
  );
  expect(goals[0].forecast.week.expected).toBeCloseTo(21, 0);
  expect(goals[0].pending.at(-1).forecast).toEqual(goals[0].forecast.week);
  expect(text).toContain('“/order” now loses more visits than it did.');
  expect(text).toContain('but look into the losses at “/order”.');
});

test('after a fall in visits, views are forecast from the new level', () => {
  const sessions = weeksEndingIn(ORDINARY.map(([count, steps]) => [count / 5, steps]));
  const { insights, text } = summaryOf(sessions);
  const context = contextOf(sessions, { until: DEFAULT_END });
  const { week } = forecastViews(context, DEFAULT_END, lastShift(insights.changes, 'UTC')).total;
  expect(Math.abs(week.expected / (7 * 55) - 1)).toBeLessThan(0.1);
  expect(text).toContain('but look into the fall in visits.');
});

test('a surge is taken for the new level only once it has held for a week', () => {
  const busier = ORDINARY.map(([count, steps]) => [2 * count, steps]);
  const shiftAfter = (days) => lastShift(summaryOf(weeksEndingIn(busier, days)).insights.changes, 'UTC');
  expect([shiftAfter(3), shiftAfter(7)]).toEqual([undefined, DEFAULT_END - 7 * DAY]);
});

test('a link that broke lately is named before it has lasted', () => {
  const sessions = weeksEndingIn([...ORDINARY, [2, '/blog /gone']]);
  for (const { views } of sessions)
    if (views[1]?.page === '/gone') Object.assign(views[1], { from: '/blog', notFound: true });
  expect(summaryOf(sessions).text).toContain('but look into the broken link from “/blog” to “/gone”.');
});

test('weeks with hardly a visit are not called ordinary', () => {
  const sessions = [40, 20, 1].map((days) => visitOf(days, '/', DEFAULT_END - days * DAY));
  expect(summaryOf(sessions).text).toContain('Too few visits have come to tell a change from chance.');
});
