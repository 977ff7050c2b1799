import { describe, expect, test } from 'vitest';
import { viewsBetween } from '../../../../analyzer/core/forecast/views.js';
import { describeDays } from '../../../../analyzer/core/insights/trends.js';
import { summarizeData } from '../../../../analyzer/core/run/summary.js';
import { trafficOf } from '../../../../analyzer/core/traffic/build.js';
import { impliedView } from '../../../../contract/event.js';
import { DEFAULT_END } from '../../../../demo/index.js';
import { seededRandom } from '../../../../support/random.js';
import { DAY } from '../../../../support/time.js';
import { contextOf } from '../../../helpers/context.js';
import { findingsOf } from '../../../helpers/findings.js';
import { goalsIn, visitOf, visitsOf } from '../../../helpers/goals.js';

test('a goal counts visits, and sums the value of all their events', () => {
  const sessions = visitsOf(
    [3, '/ /cart order=10.1 /more order=0.2'],
    [2, '/ /thanks/1 /thanks/2'],
    [5, '/ other=99'],
  );
  expect(
    goalsIn(sessions, [
      'sale=event:Order',
      'thanks=/thanks/*',
      'never=/nowhere',
      'pasted=https://shop.example/cart/',
    ]),
  ).toMatchObject([
    { name: 'sale', guessed: false, reached: 3, value: 30.9 },
    { name: 'thanks', reached: 2, value: 0 },
    { name: 'never', reached: 0, value: 0 },
    { name: 'pasted', reached: 3 },
  ]);
});

describe('with no goal set', () => {
  const guessed = (...kinds) => goalsIn(visitsOf([200, '/ /about'], ...kinds)).map(({ target }) => target);

  test.each([
    [
      'a purchase, and not the steps to it',
      [
        [90, '/ add_to_cart=5 begin_checkout=5'],
        [20, '/ purchase=5'],
      ],
      ['event:purchase'],
    ],
    ['a thank-you page', [[20, '/contact /contact/thank-you']], ['/contact/thank-you']],
    [
      'one for the pages of all orders',
      [
        [6, '/pay /order-received/17'],
        [6, '/pay /order-received/18'],
      ],
      ['/order-received/*'],
    ],
    [
      'a purchase and its page as one',
      [
        [20, '/pay /thanks purchase=5'],
        [25, '/pay /thanks'],
      ],
      ['event:purchase'],
    ],
    ['an event with a value in place of its page', [[20, '/pay gift=5 /thanks']], ['event:gift']],
    [
      'a purchase before a download',
      [
        [90, '/ download'],
        [20, '/ purchase'],
      ],
      ['event:purchase', 'event:download'],
    ],
    [
      'no second goal from a stray',
      [
        [20, '/ purchase'],
        [2, '/ /thanks'],
      ],
      ['event:purchase'],
    ],
    ['no article that people land on', [[50, '/blog/thank-you /']], []],
    ['no refund', [[50, '/ purchase_refund=5']], []],
  ])('it takes %s', (_name, kinds, targets) => {
    expect(guessed(...kinds)).toEqual(targets);
  });

  test('it says that it guessed', () => {
    expect(goalsIn(visitsOf([5, '/ purchase']))[0].guessed).toBe(true);
  });
});

test('a dozen conversions are counted, and nothing is claimed', () => {
  const [goal] = goalsIn(visitsOf([12, '/ /cart /pay purchase=5'], [300, '/ /cart'], [900, '/ /about /']));
  expect(goal).toMatchObject({ reached: 12, value: 60, conversionsNeeded: 18, funnel: [], leaks: [] });
  expect(goal.rates).toEqual({});
});

test('one of two does not top the rates, and a sure high rate does', () => {
  const from = (campaign) => ({ source: 'newsletter', medium: 'email', campaign });
  const [{ rates }] = goalsIn(
    visitsOf(
      [1, '/ purchase', from('lucky')],
      [1, '/', from('lucky')],
      [19, '/ purchase', from('offer')],
      [81, '/', from('offer')],
      [15, '/ purchase', from('notes')],
      [485, '/', from('notes')],
    ),
  );
  expect(rates.campaign[0]).toMatchObject({ name: 'offer', visits: 100, reached: 19 });
  expect(rates.campaign[0].rate).toEqual({
    value: 0.19,
    low: expect.closeTo(0.1251, 3),
    high: expect.closeTo(0.2778, 3),
  });
  expect(rates.campaign.find(({ name }) => name === 'notes').rate.value).toBe(0.03);
});

describe('the funnel', () => {
  test('is found from converting visits, whatever they saw in between', () => {
    const [{ funnel }] = goalsIn(
      visitsOf(
        ...['a', 'b', 'c', 'd'].flatMap((item) => [
          [10, `/${item} /shop/${item} /help-${item} add /cart /${item} /pay purchase`],
          [50, `/${item} /shop/${item}`],
        ]),
        [30, '/a /shop/a add /a /cart /delivery'],
        [20, '/a /shop/a add /a /cart'],
        [900, '/blog'],
      ),
    );
    expect(funnel.map(({ step }) => step).filter((step) => step !== '/a')).toEqual([
      '/shop/*',
      'event:add',
      '/cart',
      '/pay',
    ]);
    expect(funnel.find(({ step }) => step === '/cart')).toEqual({
      step: '/cart',
      visits: 90,
      lost: 50,
      left: 20,
      wentTo: [{ page: '/delivery', visits: 30 }],
    });
  });

  test.each([1, 2, 3])('of given steps agrees with a plain count, seed %i', (seed) => {
    const random = seededRandom(seed);
    const words = ['/a', '/b', '/c', '/d', 'add', 'buy'];
    const drawn = Array.from({ length: 400 }, () => [
      '/',
      ...Array.from({ length: Math.floor(random() * 8) }, () => words[Math.floor(random() * words.length)]),
    ]);
    // A reload is no view.
    const isReload = (word, at, visit) =>
      word === visit.slice(0, at).findLast((other) => other.startsWith('/'));
    const visits = drawn.map((visit) => visit.filter((word, at) => !isReload(word, at, visit)));
    const steps = ['/a', 'add', '/c'];
    const sessions = visits.map((visit, id) => visitOf(id, visit.join(' '), DEFAULT_END - DAY + id));
    const plain = steps.map((step, index) => {
      const took = visits.filter((visit) =>
        visit.slice(0, visit.includes('buy') ? visit.indexOf('buy') : undefined).includes(step),
      );
      const lost = took.filter(
        (visit) =>
          !visit.slice(visit.indexOf(step)).some((word) => [...steps.slice(index + 1), 'buy'].includes(word)),
      );
      const next = lost.map((visit) =>
        visit.slice(visit.lastIndexOf(step) + 1).find((word) => word.startsWith('/')),
      );
      return { visits: took.length, lost: lost.length, left: next.filter((page) => !page).length, next };
    });
    const [{ funnel }] = goalsIn(sessions, ['sale=/a > event:add > /c > event:buy']);
    expect(funnel).toMatchObject(plain.map(({ visits, lost, left }) => ({ visits, lost, left })));
    for (const [index, { wentTo }] of funnel.entries())
      for (const { page, visits } of wentTo)
        expect(visits).toBe(plain[index].next.filter((next) => next === page).length);
  });
});

test('a page at which visits have done what they came for is no dead end', () => {
  const sessions = visitsOf([100, '/ /a /thank-you'], [100, '/ /a /stuck'], [900, '/ /a /b /c /a /b']);
  const { deadEnds } = findingsOf(sessions).insights;
  expect(deadEnds.top.map(({ page }) => page)).toEqual(['/stuck']);
});

test('landing on the goal itself does not top the entry pages', () => {
  const [{ rates }] = goalsIn(visitsOf([40, '/done'], [40, '/offer /done'], [400, '/offer'], [400, '/']), [
    'sale=/done',
  ]);
  expect(rates.entry.map(({ name }) => name)).toEqual(['/offer', '/', '/done']);
});

test('a visit of only events converts, and adds no page view', () => {
  const events = [{ name: 'purchase', time: DEFAULT_END - DAY / 2, page: '/pay', value: 5 }];
  const sessions = [...visitsOf([140, '/ /pay']), { id: 'events', events, views: [impliedView(events)] }];
  const traffic = trafficOf(sessions);
  expect(goalsIn(sessions)).toMatchObject([{ reached: 1, value: 5 }]);
  expect(summarizeData(contextOf(sessions), {})).toMatchObject({ sessions: 141, views: 280 });
  expect([...viewsBetween(traffic, 0, Infinity)]).toEqual([140, 140]);
  expect(describeDays(contextOf(sessions, { until: DEFAULT_END }), []).days.at(-1)).toMatchObject({
    sessions: 11,
    views: 20,
  });
});

test('a crowd that lands on a step and leaves makes it no leak', () => {
  const [{ leaks, funnel }] = goalsIn(
    visitsOf(
      [100, '/item /cart /pay purchase'],
      [30, '/item /cart /pay'],
      [40, '/item /cart'],
      [60, '/item'],
      [900, '/cart'],
      [9000, '/blog'],
    ),
  );
  expect(funnel[1]).toMatchObject({ step: '/cart', visits: 1070, lost: 940 });
  expect(leaks).toEqual([]);
});
