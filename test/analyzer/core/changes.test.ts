import { describe, expect, test } from 'vitest';
import { describeDays } from '../../../analyzer/core/insights/trends.js';
import { noisyShop, SHOP_GOAL } from '../../../bench/noisy-shop.js';
import { DEFAULT_END } from '../../../demo/index.js';
import { changeSentence } from '../../../report/changes.js';
import { plainText } from '../../../report/sentence.js';
import { DAY, HOUR } from '../../../support/time.js';
import { contextOf } from '../../helpers/context.js';

const FUNNEL = { funnel: [{ step: '/cart' }, { step: '/pay' }] };
const changesOf = (sessions, adjust) => {
  const context = contextOf(sessions, { until: DEFAULT_END, goals: [SHOP_GOAL] });
  adjust?.(context.traffic);
  return describeDays(context, [FUNNEL]).changes;
};
const shopWith = (plant, days = 35) => noisyShop({ visitsADay: 200, days, plant });
const steady = shopWith();
const since = (daysAgo, planted) => (ago) => (ago <= daysAgo ? planted : {});
const inLast = (days, change) =>
  steady.flatMap((session) =>
    session.views[0].time >= DEFAULT_END - days * DAY ? change(session) : session,
  );
const wordsOf = (change) => plainText(changeSentence(change), (page) => page);
const saw = (page) => (session) => session.views.some((view) => view.page === page);

/** A plain count of the visits that began on those days. */
const countIn = (sessions, { since: first, until }, holds = () => true) =>
  sessions.filter((session) => {
    const day = new Date(session.views[0].time).toISOString().slice(0, 10);
    return day >= first && day <= until && holds(session);
  }).length;

test('steady simulated traffic seldom shows a change', () => {
  const nights = Array.from({ length: 20 }, (_, seed) =>
    changesOf(noisyShop({ visitsADay: 100, days: 9 + seed, seed })),
  );
  expect(nights.every(({ daysCompared }) => daysCompared >= 8)).toBe(true);
  expect(nights.filter(({ found }) => found.length > 0).length).toBeLessThanOrEqual(2);
  expect(changesOf(steady)).toEqual({ day: '2026-05-31', weeksCompared: 4, daysCompared: 35, found: [] });
});

describe('a planted change is one line, with its first day', () => {
  test('a single day', () => {
    const sessions = shopWith(since(1, { visits: 2.5 }));
    const { found } = changesOf(sessions);
    const sundays = ['03', '10', '17', '24'].map((day) => `2026-05-${day}`);
    const usual = sundays.reduce((sum, day) => sum + countIn(sessions, { since: day, until: day }), 0) / 4;
    expect(found).toMatchObject([{ kind: 'sessions', shape: 'day', began: '2026-05-31', usual }]);
    expect(found[0].sessions).toBe(countIn(sessions, found[0].counted));
  });

  test('a shift in all visits, which no source is blamed for', () => {
    const { found } = changesOf(shopWith(since(10, { visits: 0.5 })));
    expect(found).toMatchObject([{ kind: 'sessions', shape: 'shift', began: '2026-05-22' }]);
    expect(found[0].cause).toBeUndefined();
    expect(Math.abs(found[0].level / found[0].usualLevel - 0.5)).toBeLessThan(0.1);
  });

  test('a trend, and one that is as old as the records', () => {
    const [trend] = changesOf(shopWith((ago) => ({ visits: 1.06 ** Math.max(0, 19 - ago) }))).found;
    expect(trend).toMatchObject({ kind: 'sessions', shape: 'trend', counted: { since: '2026-05-25' } });
    expect(Math.abs(Date.parse(trend.began) - Date.parse('2026-05-14'))).toBeLessThanOrEqual(4 * DAY);
    const [older] = changesOf(shopWith((ago) => ({ visits: 0.97 ** (35 - ago) }))).found;
    expect(wordsOf(older)).toMatch(/^Visits have been falling since at least 27 Apr/);
  });

  test('a campaign, whose counts are those of a filter by dates even over a gap', () => {
    const gap = DEFAULT_END - 3 * DAY;
    const sessions = shopWith(since(5, { campaign: 1 })).filter(
      ({ views }) => views[0].time < gap + 6 * HOUR || views[0].time > gap + 18 * HOUR,
    );
    const { found } = changesOf(sessions);
    expect(found).toHaveLength(1);
    const [{ counted, before, cause, began, related }] = found;
    expect(began).toBe('2026-05-27');
    expect([counted.sessions, before.sessions]).toEqual([
      countIn(sessions, counted),
      countIn(sessions, before),
    ]);
    expect(cause).toEqual({
      source: 'news.example',
      entry: '/offer',
      sessions: countIn(sessions, counted, saw('/offer')),
    });
    expect(related.map(({ kind }) => kind)).toEqual(expect.arrayContaining(['source', 'page']));
    expect(wordsOf(found[0])).toContain('mostly in visits from news.example landing on “/offer”');
  });

  test('a step that fails on one device, ahead of a larger change', () => {
    const sessions = shopWith(since(14, { campaign: 0.6 })).map((session, index) => {
      const isBroken = index % 4 > 0 && session.views[0].time >= DEFAULT_END - 6 * DAY;
      const views = session.views.filter(({ page }) => !isBroken || page !== '/thanks');
      return { ...session, views, device: index % 4 > 0 ? 'mobile' : 'desktop' };
    });
    const [goal, ...others] = changesOf(sessions).found;
    expect(goal).toMatchObject({
      kind: 'goal',
      goal: 'purchase',
      began: '2026-05-26',
      cause: { device: 'mobile' },
    });
    expect(goal.counted.sessions).toBe(countIn(sessions, goal.counted, saw('/thanks')));
    const step = goal.related.find(({ kind }) => kind === 'step');
    const paying = countIn(sessions, step.counted, saw('/pay'));
    expect(step).toMatchObject({
      step: '/pay',
      counted: { of: paying, sessions: paying - goal.counted.sessions },
    });
    expect(others).toMatchObject([{ cause: { entry: '/offer' } }]);
  });

  test('a source that dried up, and one that is only no longer recorded', () => {
    const dried = changesOf(inLast(3, (session) => (session.source === 'facebook.com' ? [] : session))).found;
    expect(dried).toMatchObject([
      { kind: 'source', source: 'facebook.com', sessions: 0, began: '2026-05-29' },
    ]);
    expect(dried[0].isRelabelled).toBeUndefined();
    const { found } = changesOf(inLast(3, (session) => ({ ...session, source: undefined })));
    expect(found).toMatchObject([{ kind: 'source', source: 'direct', isRelabelled: true }]);
  });

  test('a page at which visits now end', () => {
    const sessions = inLast(4, (session) => {
      const at = session.views.findIndex(({ page }) => page === '/page-2');
      return at < 0 ? session : { ...session, views: session.views.slice(0, at + 1) };
    });
    const change = changesOf(sessions).found.find(({ kind }) => kind === 'exits');
    expect(change).toMatchObject({ page: '/page-2', sessions: change.of, level: 1, began: '2026-05-28' });
  });

  test('a page that went missing, with each visit counted once', () => {
    const missing = (from) => ({ page: '/sale', time: DEFAULT_END - HOUR, notFound: true, from });
    const lost = Array.from({ length: 40 }, (_, id) => ({
      id: `lost-${id}`,
      views: [missing('/a'), missing('/b')],
    }));
    expect(changesOf([...steady, ...lost]).found).toMatchObject([
      { kind: 'broken', page: '/sale', sessions: 40, usual: 0, counted: { sessions: 40 } },
    ]);
  });

  test('a folded section, in place of its pages', () => {
    const sessions = inLast(5, (session) => {
      const view = { page: `/products/${session.id % 2}`, time: session.views.at(-1).time - 1 };
      return session.views.length > 2 ? { ...session, views: session.views.toSpliced(-1, 0, view) } : session;
    });
    const fold = (traffic) => {
      const ofPage = Int32Array.from(traffic.pages.names, (page) => (page.startsWith('/products/') ? 0 : -1));
      traffic.sections = { names: ['/products/*'], ofPage, isFolded: Uint8Array.of(1) };
    };
    const { found } = changesOf(sessions, fold);
    expect(found).toMatchObject([{ kind: 'page', page: '/products/*', began: '2026-05-27' }]);
    expect(found[0].related).toBeUndefined();
  });
});

test('a campaign that is over is no change', () => {
  expect(changesOf(shopWith((ago) => (ago > 4 && ago < 12 ? { campaign: 1 } : {}))).found).toEqual([]);
});

test('changes begin with the eighth whole day', () => {
  const plant = since(1, { campaign: 3 });
  expect(changesOf(shopWith(plant, 7))).toMatchObject({ daysCompared: 0, found: [] });
  expect(changesOf(shopWith(plant, 8)).found).toMatchObject([{ began: '2026-05-31' }]);
});
