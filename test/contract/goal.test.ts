import { expect, test } from 'vitest';
import { parseGoals } from '../../contract/goal.js';

test('goals are read from text and from objects', () => {
  expect(
    parseGoals([' sale = /cart > event:pay >/done?ok=1', { name: 'lead', target: 'event:form-submit' }]),
  ).toEqual([
    { name: 'sale', steps: ['/cart', 'event:pay'], target: '/done?ok=1' },
    { name: 'lead', target: 'event:form-submit' },
  ]);
});

test.each([
  [['/thanks'], 'needs a name'],
  [['/thanks?ok=1'], 'needs a name'],
  [['sale=thanks'], '"thanks" is neither a page'],
  [['sale=event:'], 'neither a page'],
  [['sale=/a > > /b'], 'neither a page'],
  [['sale=/a', 'sale=/b'], 'Two goals are named "sale"'],
  [[`sale=${'/a > '.repeat(9)}/b`], 'up to 8 steps'],
  [Array.from({ length: 11 }, (_, index) => `goal${index}=/a`), 'up to 10 goals'],
])('%j is refused', (goals, message) => {
  expect(() => parseGoals(goals)).toThrow(message);
});
