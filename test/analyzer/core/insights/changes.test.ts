import { describe, expect, test } from 'vitest';
import { chanceOf } from '../../../../analyzer/core/insights/significance.js';
import { describeDays } from '../../../../analyzer/core/insights/trends.js';
import { trafficOf } from '../../../../analyzer/core/traffic/build.js';
import { DEFAULT_END, generateSite, sampleSite, simulate } from '../../../../demo/index.js';
import { DAY, HOUR } from '../../../../support/time.js';
import { contextOf } from '../../../helpers/context.js';

const changesOf = (sessions, until = DEFAULT_END) =>
  describeDays({ traffic: trafficOf(sessions), coverage: { timeZone: 'UTC', until } }, []).changes;

describe('on steady simulated traffic, at most one night in ten reports a change', () => {
  test.each([
    ['a quiet site', sampleSite(), 30],
    ['the sample site', sampleSite(), 400],
    ['a busy site of 500 pages', generateSite({ pages: 500 }), 2000],
  ])('%s', (_name, site, sessionsADay) => {
    const nights = [1, 2].flatMap((seed) => {
      const traffic = trafficOf(simulate(site, { sessions: 55 * sessionsADay, days: 55, seed }));
      return Array.from(
        { length: 40 },
        (_, night) =>
          describeDays({ traffic, coverage: { timeZone: 'UTC', until: DEFAULT_END - night * DAY } }, [])
            .changes,
      );
    });
    expect(nights.every(({ weeksCompared }) => weeksCompared >= 2)).toBe(true);
    expect(nights.filter(({ found }) => found.length > 0).length).toBeLessThanOrEqual(nights.length / 10);
  });
});

describe('a planted change is found', () => {
  const steady = [...simulate(sampleSite(), { sessions: 35 * 400, days: 35 })];
  const isLastDay = ({ views }) => views[0].time >= DEFAULT_END - DAY;
  const onLastDay = (change) =>
    steady.flatMap((session, index) => (isLastDay(session) ? change(session, index) : session));
  const extra = (count, fields, view) =>
    Array.from({ length: count }, (_, index) => ({
      id: `extra-${index}`,
      ...fields,
      views: [{ time: DEFAULT_END - 5 * HOUR, ...view }],
    }));

  test('and none without it', () => {
    expect(changesOf(steady)).toEqual({ day: '2026-05-31', weeksCompared: 4, found: [] });
  });

  test('half of the visits lost', () => {
    const [change] = changesOf(onLastDay((session, index) => (index % 2 ? session : []))).found;
    expect(change.kind).toBe('sessions');
    expect(change.sessions / change.usual).toBeCloseTo(0.5, 1);
  });

  test('a surge on one page, with no fall reported on the others', () => {
    const { found } = changesOf([...steady, ...extra(600, { source: 'news.example' }, { page: '/about' })]);
    expect(found.map(({ kind, page, source }) => page ?? source ?? kind).sort()).toEqual([
      '/about',
      'news.example',
      'sessions',
    ]);
    expect(found.every(({ sessions, usual }) => sessions > usual)).toBe(true);
  });

  test('a source that dried up', () => {
    const sessions = onLastDay((session) => (session.source === 'facebook.com' ? [] : session));
    expect(changesOf(sessions).found).toContainEqual(
      expect.objectContaining({ kind: 'source', source: 'facebook.com', sessions: 0 }),
    );
  });

  test('a page at which visits now end', () => {
    const sessions = onLastDay((session) => {
      const at = session.views.findIndex(({ page }) => page === '/families');
      return at < 0 ? session : { ...session, views: session.views.slice(0, at + 1) };
    });
    const change = changesOf(sessions).found.find(({ kind }) => kind === 'exits');
    expect(change).toMatchObject({ page: '/families', sessions: change.of });
  });

  test('a page that went missing', () => {
    const { found } = changesOf([...steady, ...extra(40, {}, { page: '/sale', notFound: true })]);
    expect(found).toEqual([{ kind: 'broken', page: '/sale', sessions: 40, usual: 0 }]);
  });

  test('a site that went silent', () => {
    const { found } = changesOf(onLastDay(() => []));
    expect(found).toMatchObject([{ kind: 'sessions', sessions: 0 }]);
  });

  test('but not a weekday that is always quiet, nor the return from an outage a week ago', () => {
    const weekday = ({ views }) => new Date(views[0].time).getUTCDay();
    expect(
      changesOf(steady.filter((session, index) => weekday(session) !== 0 || index % 4 === 0)).found,
    ).toEqual([]);
    const inOutage = ({ views }) => Math.ceil((DEFAULT_END - views[0].time) / DAY) === 8;
    expect(changesOf(steady.filter((session) => !inOutage(session)))).toMatchObject({
      weeksCompared: 3,
      found: [],
    });
  });

  test('and nothing is compared until there are two earlier days of the weekday', () => {
    const since = (days) => steady.filter(({ views }) => views[0].time >= DEFAULT_END - days * DAY);
    const withMidnight = (days) => [
      { id: 'first', views: [{ page: '/', time: DEFAULT_END - days * DAY }] },
      ...since(days),
    ];
    expect(changesOf(withMidnight(14)).weeksCompared).toBe(0);
    expect(changesOf(withMidnight(15)).weeksCompared).toBe(2);
  });
});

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
