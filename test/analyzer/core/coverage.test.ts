import { describe, expect, test } from 'vitest';
import { checkViews } from '../../../analyzer/core/evaluate/views.js';
import { forecastViews } from '../../../analyzer/core/forecast/views.js';
import { describeDays } from '../../../analyzer/core/insights/trends.js';
import { describeCoverage, weeklyRate } from '../../../analyzer/core/traffic/coverage.js';
import { noisyShop } from '../../../bench/noisy-shop.js';
import { DEFAULT_END } from '../../../demo/index.js';
import { comparisonSentence } from '../../../report/changes.js';
import { dailyPoints, LineChart } from '../../../report/charts/line.js';
import { coverageNotices, forecastLabels } from '../../../report/coverage.js';
import { DAY, HOUR } from '../../../support/time.js';
import { contextOf } from '../../helpers/context.js';
import { goalsIn } from '../../helpers/goals.js';
import { render } from 'preact-render-to-string';

const shop = noisyShop({ visitsADay: 200, days: 28 });
const ago = (days) => DEFAULT_END - days * DAY;
const without = (from, to, sessions = shop) =>
  sessions.filter(({ views }) => views[0].time < from || views[0].time >= to);

/** A tracked site has `until`. Files have none, and are read at `createdAt`. */
function reportOf(sessions, { until, createdAt = until ?? DEFAULT_END, timeZone = 'UTC' } = {}) {
  const context = contextOf(sessions, { until, timeZone });
  const views = forecastViews(context, context.coverage.until);
  const report = {
    site: { timeZone },
    createdAt: new Date(createdAt).toISOString(),
    data: { ...describeCoverage(context), dropped: {} },
  };
  return {
    ...report.data.known,
    context,
    views,
    insights: () => describeDays(context, []),
    notices: coverageNotices(report),
    labels: views && forecastLabels(report, views.from),
  };
}

const whole = reportOf(shop, { until: DEFAULT_END });

test('whole records need no notice', () => {
  expect(whole).toMatchObject({ days: 28, gaps: [], notices: [], labels: { day: 'in the next day' } });
});

describe('where the records end', () => {
  test('a tracked site’s silence is told, and its forecast is not for a day that is past', () => {
    const { isSilent, notices, labels, views, insights } = reportOf(shop, { until: ago(-3) });
    expect(isSilent).toBe(true);
    expect(notices).toEqual([
      expect.stringMatching(/^No visit has been recorded for 3 days, since Sun 31 May/),
    ]);
    expect(Date.parse(views.from)).toBe(ago(-3));
    expect(labels.day).toBe('in the next day, if visits resume');
    expect(views.total.week.expected / whole.views.total.week.expected).toBeCloseTo(1, 2);
    expect(insights().days).toEqual(whole.insights().days);
  });

  test('so is one of half a day, but not a night’s lull', () => {
    expect(reportOf(shop, { until: DEFAULT_END + 12 * HOUR }).isSilent).toBe(true);
    expect(reportOf(shop, { until: DEFAULT_END + 2 * HOUR }).isSilent).toBe(false);
  });

  test('the hours after an import are neither silent nor forecast as "next"', () => {
    const { views, notices, labels } = reportOf(shop, { createdAt: DEFAULT_END + 5 * HOUR });
    expect(views).toEqual(whole.views);
    expect(notices).toEqual([]);
    expect(labels).toEqual({ day: 'on Mon 1 Jun', week: 'in the week from Mon 1 Jun' });
  });

  test('an old file’s forecast is dated, in the site’s time zone', () => {
    const { notices, labels } = reportOf(shop, { createdAt: ago(-400), timeZone: 'Asia/Tokyo' });
    expect(notices).toEqual([expect.stringContaining('The records end on 1 Jun 2026')]);
    expect(labels.day).toMatch(/^in the day from 08:\d\d on 1 Jun 2026$/);
  });
});

describe('gaps', () => {
  const holed = without(ago(3.5), ago(1));
  const { context, gaps, notices, views, insights } = reportOf(holed, { until: DEFAULT_END });

  test('missing and partly known days are not listed, nor reported as a change', () => {
    const { days, changes } = insights();
    expect(gaps).toHaveLength(1);
    expect(days.slice(-2).map(({ day }) => day)).toEqual(['2026-05-27', '2026-05-31']);
    expect(changes.found).toEqual([]);
    expect(notices).toEqual([
      expect.stringMatching(/^No visit was recorded for 2 days on 28\s?–\s?30 May 2026/),
    ]);
  });

  test('they lower neither forecasts nor weekly rates', () => {
    expect(Math.abs(views.total.week.expected / whole.views.total.week.expected - 1)).toBeLessThan(0.1);
    expect(weeklyRate(context.coverage, holed.length) / (shop.length / 4)).toBeCloseTo(1, 1);
  });

  test('no forecast is checked against them', () => {
    const earlier = forecastViews(whole.context, ago(4));
    expect(checkViews(whole.context, earlier)).not.toEqual([]);
    expect(checkViews(context, earlier)).toEqual([]);
    const previous = goalsIn(without(ago(4), Infinity), ['a=/thanks'], { until: ago(4) });
    const checksOf = (sessions) =>
      goalsIn(sessions, ['a=/thanks'], { until: DEFAULT_END, previous })[0].checks;
    expect([shop, holed].map((sessions) => checksOf(sessions).length)).toEqual([1, 0]);
  });

  test('they are drawn as gaps, and a day between two as a dot', () => {
    const { labels, values } = dailyPoints(insights().days, ({ sessions }) => sessions);
    expect(labels.filter((_, day) => values[day] === undefined)).toEqual(['28 May', '29 May', '30 May']);
    const svg = render(
      LineChart({ description: '', labels, series: [{ name: 'Visits', values }], format: String }),
    );
    expect(/class="curve mark" d="([^"]*)"/.exec(svg)[1].match(/M/g)).toHaveLength(2);
    expect(svg.match(/point dotted/g)).toHaveLength(1);
    expect(svg).not.toMatch(/NaN|undefined/);
  });

  test('scattered days are all listed, and the report says why they are not compared', () => {
    const isLogged = (daysAgo) => [1, 3, 9, 21, 22, 34].includes(daysAgo % 40);
    const sessions = noisyShop({
      visitsADay: 30,
      days: 400,
      plant: (daysAgo) => ({ visits: Number(isLogged(daysAgo)) }),
    });
    const report = reportOf(sessions);
    const { days, changes } = report.insights();
    expect(days.length).toBeGreaterThan(55);
    expect(days.filter(({ day }) => !isLogged((DEFAULT_END - Date.parse(day)) / DAY))).toEqual([]);
    expect(comparisonSentence({ insights: { days, changes }, data: { known: report } })).toMatch(
      /^Too many days are missing/,
    );
    expect(report.notices).toEqual([expect.stringMatching(/^The records cover about (59|60) of 394 days/)]);
  });
});

describe('days without visits are real', () => {
  test.each([0.2, 1, 3])('on a site with %f visits a day', (visitsADay) => {
    for (const seed of [1, 2, 3]) {
      const { gaps, insights } = reportOf(noisyShop({ visitsADay, days: 60, seed }), { until: DEFAULT_END });
      expect(gaps).toEqual([]);
      expect(insights().days.some(({ sessions }) => sessions === 0)).toBe(true);
    }
  });

  test('on a busy site that rests at night and at weekends', () => {
    const isOpen = (time) => time.getUTCDay() % 6 > 0 && time.getUTCHours() >= 8 && time.getUTCHours() < 18;
    const office = shop.filter(({ views }) => isOpen(new Date(views[0].time)));
    const { gaps, insights } = reportOf(office, { until: DEFAULT_END + 3 * HOUR });
    expect(gaps).toEqual([]);
    expect(insights().days.at(-1)).toMatchObject({ day: '2026-05-31', sessions: 0 });
    expect(reportOf(office, { until: ago(-2) }).isSilent).toBe(true);
  });
});
