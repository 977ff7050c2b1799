import { expect, test } from 'vitest';
import { findSteps } from '../../../../analyzer/core/goals/find-steps.js';
import { goalsOfRun } from '../../../../analyzer/core/goals/guess.js';
import { NEVER } from '../../../../analyzer/core/goals/reach.js';
import { passageOf, stepOf } from '../../../../analyzer/core/goals/steps.js';
import { trafficOf } from '../../../../analyzer/core/traffic/build.js';
import { indices } from '../../../../support/arrays.js';
import { visitsOf } from '../../../helpers/goals.js';

const sessions = visitsOf(
  ...indices(40).flatMap((item) => [
    [1, `/ /en/shop/item/${item} add /en/pay/${['card', 'bank', 'cash'][item % 3]} /en/pay/thanks purchase`],
    [3, `/en/shop/item/${item}`],
    [1, `/?p=${item}`],
  ]),
  [7, '/en/pay/thanks'],
  [9, '/ /en/about'],
);

function funnelOf(target, sections?) {
  const traffic = trafficOf(sessions, { sections });
  const [goal] = goalsOfRun(traffic, [{ name: 'sale', target }]);
  const reopen = (name) => passageOf(traffic, goal, stepOf(traffic, name));
  return { found: findSteps(traffic, goal), reopen };
}
const placesOf = ({ first, last }) => sessions.map((_, session) => [first(session), last(session)]);
const visitsIn = (step) => placesOf(step).filter(([first]) => first !== NEVER).length;

test.each(['event:purchase', '/en/pay/thanks'])(
  'the steps to %s are sections, and their names lead to the same visits',
  (target) => {
    const { found, reopen } = funnelOf(target);
    expect(found.map((step) => [step.name, visitsIn(step)])).toEqual([
      ['/', 49],
      ['/en/shop/item/*', 160],
      ['/en/pay/*', 40],
    ]);
    for (const step of found) expect(placesOf(step)).toEqual(placesOf(reopen(step.name)));
  },
);

test("the owner's sections are the funnel's", () => {
  const { found } = funnelOf('event:purchase', ['/*/shop/*']);
  expect(found.map(({ name }) => name)).toEqual(['/', '/*/shop/*', 'event:add']);
});

test('a thank-you page is a step where the owner names it', () => {
  expect(visitsIn(funnelOf('event:purchase').reopen('/en/pay/thanks'))).toBe(47);
});
