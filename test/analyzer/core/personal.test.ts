import { goalsOfRun } from '#dist/analyzer/core/goals/guess.js';
import { sessionsReaching } from '#dist/analyzer/core/goals/reach.js';
import { trafficOf } from '#dist/analyzer/core/traffic/build.js';
import { analyze, loadOutcomePredictor, loadPredictor, loadWhatIf } from '#dist/analyzer/index.js';
import { loadSessionOutcomes } from '#dist/analyzer/predict.js';
import { describe, expect, test } from 'vitest';
import { isRedacted } from '../../../contract/page/index.js';
import { personalPageNamer } from '../../../contract/page/personal.js';
import { indices } from '../../../support/arrays.js';
import { seededRandom } from '../../../support/random.js';
import { visitOf } from '../../helpers/goals.js';

const START = Date.UTC(2026, 0, 5);
const numberOf = (index) => 100_000 + Math.floor(900_000 * seededRandom(index)());
const nameOf = (index) => `jo${index}`.replace(/\d/g, (digit) => 'aeioulmnrs'[digit]);
/** So many visits, each with a number for `N`, a name for `W` and its own index for `I`. */
const visits = (count, steps, fields?) =>
  indices(count).map((index) => ({
    steps: steps.replace(
      /\b[NWI]\b/g,
      (kind) => ({ N: numberOf(index), W: nameOf(index), I: index + 1 })[kind],
    ),
    fields,
  }));
const sessionsOf = (...kinds) =>
  kinds.flat().map(({ steps, fields }, index) => visitOf(index, steps, START + index * 60_000, fields));
const marked = (kinds, options?) => trafficOf(sessionsOf(...kinds), options).pages.names.filter(isRedacted);

describe('an address that each visitor gets for themselves becomes one page', () => {
  test.each([
    [12, '/ /checkout /order/N/receipt', ['/order/:id/receipt']],
    [4, '/order/I', ['/order/:id']],
    [
      12,
      '/cart /order/N /order/N/pay /order/N/receipt',
      ['/order/:id', '/order/:id/pay', '/order/:id/receipt'],
    ],
    [12, '/checkout /done?id=N', ['/done?id=:id']],
    [12, '/ /index.php?id=N&route=account/order', ['/index.php?id=:id&route=account/order']],
    [12, '/ /#/booking/QX-N', ['/#/booking/:id']],
    [12, '/ /invoice-N.html', ['/invoice-:id.html']],
    [12, '/ /MyAccount/Orders/N/parcel/N/step/2', ['/MyAccount/Orders/:id/parcel/:id/step/2']],
    [12, '/ /login /home/W', ['/home/:id']],
    [12, '/users/W/orders/N', ['/users/:id/orders/:id']],
    [12, '/ /kosik /doprava /platba /hotovo/N', ['/hotovo/:id']],
    [12, '/ /zadost /stav/I', ['/stav/:id']],
    [60, '/quiz /result/N', ['/result/:id']],
  ])('%i visits of %s', (count, steps, pages) => {
    const { names } = trafficOf(sessionsOf(visits(count, steps))).pages;
    expect(names.filter(isRedacted)).toEqual(pages);
    expect(names).toHaveLength(steps.split(' ').length);
  });

  test('though every customer comes back to it', () => {
    const again = [visits(30, '/order/N'), visits(30, '/ /account /order/N')];
    expect(marked([visits(30, '/checkout /order/N'), ...again, ...again])).toEqual(['/order/:id']);
  });

  test('in a language that has only one order so far', () => {
    expect(marked([visits(12, '/en/order/N'), visits(1, '/de/order/555')])).toEqual([
      '/en/order/:id',
      '/de/order/:id',
    ]);
  });

  test('while the public pages beside it stay', () => {
    const kinds = [
      visits(20, '/user/login /user/W'),
      visits(20, '/order/N /order/history'),
      visits(1, '/order/1000'),
    ];
    expect(
      trafficOf(sessionsOf(...kinds), { snapshot: { takenAt: 0, pages: [{ url: '/order/1000' }], gone: [] } })
        .pages.names,
    ).toEqual(['/user/login', '/user/:id', '/order/:id', '/order/history', '/order/1000']);
  });

  test('under one spelling, where the collector hid some of the codes', () => {
    expect(marked([visits(40, '/c/:token'), visits(2, '/c/N')])).toEqual(['/c/:token']);
    expect(marked([visits(2, '/order/:token'), visits(40, '/order/N')])).toEqual(['/order/:id']);
  });
});

describe('public pages stay, though most are seen once', () => {
  test.each([
    '/ /products/N /cart',
    '/products/I',
    '/ /p/W',
    '/ /shop /zbozi/N',
    '/ /item?id=N',
    '/wiki/W',
    '/N',
    '/ /W',
    '/ /blog/2019/I/W',
    '/account /orders/page/I',
    '/ /help/orders/W',
    '/ /help/orders/N-how-to-cancel',
    '/ /zbozi/I',
  ])('%s', (steps) => expect(marked([visits(300, steps)])).toEqual([]));

  test('where visitors browse among them, come from a search, or choose the same', () => {
    const steps = '/ /a /b /nabidka /zbozi/N';
    expect(marked([visits(60, steps)])).toEqual(['/zbozi/:id']);
    expect(marked([visits(60, `${steps} /nabidka /zbozi/I`)])).toEqual([]);
    expect(marked([visits(10, '/zbozi/I', { source: 'google.com' }), visits(60, steps)])).toEqual([]);
    expect(marked([visits(60, steps), visits(10, steps)])).toEqual([]);
  });

  test('where the crawl finds them, or they carry the number of a product', () => {
    const pages = indices(10).map((index) => ({ url: `/tickets/${index}` }));
    expect(marked([visits(100, '/ /tickets/N')], { snapshot: { pages, gone: [] } })).toEqual([]);
    expect(marked([visits(100, '/product/N /order/N')])).toEqual([]);
  });

  test('where they are the days of a calendar', () => {
    const days = indices(20).flatMap((day) => visits(1, `/ /booking/2026-03-${10 + day}`));
    expect(marked([days])).toEqual([]);
  });

  test('a colon in a name is no mark', () => expect(isRedacted('/wiki/Help:idioms')).toBe(false));
});

test('a step between two such addresses is a reload, and events keep their places', () => {
  const traffic = trafficOf(sessionsOf(visits(1, '/ /order/1 a /order/2 b /help c'), visits(12, '/order/N')));
  expect(Array.from(traffic.views.at(0), (page) => traffic.pages.names[page])).toEqual([
    '/',
    '/order/:id',
    '/help',
  ]);
  expect([...traffic.parent.subarray(0, 4)]).toEqual([-1, 0, 1, -1]);
  expect([...traffic.events.nextView]).toEqual([2, 2, 3]);
  expect(traffic.uncounted.reload).toBe(1);
  const rename = personalPageNamer(traffic.personalShapes);
  expect(['/order/7/pay', '/order/:id', '/orders/7'].map(rename)).toEqual([
    '/order/:id/pay',
    '/order/:id',
    '/orders/7',
  ]);
});

test('goals match such a page, and it is guessed to be one', () => {
  const traffic = trafficOf(sessionsOf(visits(12, '/checkout /order/N/receipt'), visits(5, '/checkout')));
  for (const given of [[], [{ name: 'sale', target: '/order/*/receipt' }]]) {
    const [goal] = goalsOfRun(traffic, given);
    expect([goal.target, sessionsReaching(goal).length]).toEqual(['/order/*/receipt', 12]);
  }
});

test("no report or forecast names a customer's order", async () => {
  const sessions = sessionsOf(visits(40, '/ /checkout /order/N/receipt /survey'), visits(20, '/ /about'));
  for (const { views } of sessions.slice(0, 40)) {
    const receipt = views[2];
    receipt.title = `Order ${receipt.page} for Jane`;
    views.push({
      page: `${receipt.page}.pdf`,
      from: receipt.page,
      time: receipt.time + 20_000,
      notFound: true,
    });
  }
  const { report, model, paths } = await analyze({ sessions }, { workers: 0, journeys: 3 });
  for (const text of [JSON.stringify(report), Buffer.from(model).toString(), Buffer.from(paths).toString()]) {
    expect(text).toContain('/order/:id/receipt');
    expect(text).not.toMatch(/order\/\d|Jane/);
  }
  const predict = loadPredictor(model);
  expect(predict(['/', '/checkout'])[0].url).toBe('/order/:id/receipt');
  expect(predict(['https://shop.example/order/999/receipt'])).toEqual(predict(['/order/:id/receipt']));
  const outcomes = loadOutcomePredictor(model);
  expect(outcomes(['/order/999/receipt'])).toEqual(outcomes(['/order/:id/receipt']));
  const [own, same] = ['999', ':id'].map((id) => visitOf(0, `/ /order/${id}/receipt`, START));
  expect(loadSessionOutcomes(model)(own)).toEqual(loadSessionOutcomes(model)(same));
  const question = { change: 'add', from: '/order/999/receipt', to: '/about' };
  expect(loadWhatIf(model)(question).from).toBe('/order/:id/receipt');
});
