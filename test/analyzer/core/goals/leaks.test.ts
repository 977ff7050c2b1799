import { describe, expect, test } from 'vitest';
import { generateSite, sampleSite, simulate, throughFunnel } from '../../../../demo/index.js';
import { goalsIn, visitsOf } from '../../../helpers/goals.js';

const SITES = [
  ['the sample site', sampleSite(), '/visit/tickets', 8000],
  ['a site of 60 pages', generateSite({ pages: 60, seed: 2 }), '/cooking', 6000],
  ['a site of 400 pages', generateSite({ pages: 400, seed: 3 }), '/cycling', 12_000],
];
const PAGES = ['/cart', '/address', '/delivery', '/pay', '/done'];

describe.each(SITES)('on %s, simulated', (_name, site, from, sessions) => {
  const browsing = [1, 2, 3].map((seed) => [...simulate(site, { sessions, seed })]);
  const leaksWith = (loss, leaving = 0.7) =>
    browsing.map((visits, seed) => {
      const steps = PAGES.map((url, step) => ({ url, loss: (session) => loss(step, session) }));
      const funnel = { from, share: 0.5, leaving, steps, event: 'order', values: [10] };
      return goalsIn(throughFunnel(visits, funnel, { seed }), ['sale=/done'])[0].leaks;
    });

  test.each([0, 1, 2, 3])('a leak planted at step %i is the top finding', (planted) => {
    const found = leaksWith((step) => (step === planted ? 0.7 : 0.15));
    expect(found.map(([top]) => top?.at)).toEqual(Array(3).fill(PAGES[planted]));
  });

  test('a leak is found where the lost go back to browsing', () => {
    const found = leaksWith((step) => (step === 2 ? 0.6 : 0.15), 0);
    expect(found.map(([top]) => top?.at)).toEqual(Array(3).fill('/delivery'));
  });

  test('a leak on one kind of device names it', () => {
    const found = leaksWith((step, { device }) => (step === 3 && device === 'mobile' ? 0.75 : 0.12));
    for (const [top] of found) expect(top).toMatchObject({ at: '/pay', device: 'mobile' });
  });

  test.each([
    ['even losses', [0.2, 0.2, 0.2, 0.2]],
    ['losses that dwindle', [0.4, 0.25, 0.15, 0.08]],
  ])('a funnel with %s has none', (_shape, losses) => {
    expect(leaksWith((step) => losses[step]).flat()).toEqual([]);
  });

  test('no ordinary page as the goal has one', () => {
    const goals = site.pages.slice(7, 37).map(({ url }, index) => `page${index}=${url}`);
    const found = [0, 10, 20].flatMap((first) => goalsIn(browsing[0], goals.slice(first, first + 10)));
    expect(found.flatMap(({ leaks }) => leaks)).toEqual([]);
  });
});

test('a step that the records often lack is no leak', () => {
  const leaksWith = (unrecorded) =>
    goalsIn(
      visitsOf(
        [5000, '/'],
        [100, '/ /cart'],
        [60, '/ /cart /address'],
        [300, '/ /cart /address /pay /help'],
        [200 - unrecorded, '/ /cart /address /pay /done'],
        [unrecorded, '/ /cart /address /done'],
      ),
      ['sale=/cart > /address > /pay > /done'],
    )[0].leaks.filter(({ kind }) => kind === 'stall');
  expect(leaksWith(0)).toMatchObject([{ at: '/pay' }]);
  expect(leaksWith(100)).toEqual([]);
});

test('a cart is compared with a shop’s many rare products too', () => {
  const browsing = Array.from({ length: 1500 }, (_, id) => [2, `/ /list /products/p${id}`]);
  const buying = Array.from({ length: 300 }, (_, id) => [
    1,
    `/ /list /products/p${id} /cart${id % 3 ? ' /done' : ''}`,
  ]);
  expect(goalsIn(visitsOf(...browsing, ...buying), ['sale=/done'])[0].leaks).toEqual([]);
});
