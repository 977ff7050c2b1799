import { expect, test } from 'vitest';
import { memoizeText } from '../../support/memo.js';

test('a text that keeps coming is worked out once, while those that came once are forgotten', () => {
  const asked = [];
  const lengthOf = memoizeText((text) => (asked.push(text), text.length), 500);
  for (let round = 0; round < 100; round++) {
    expect(lengthOf('/')).toBe(1);
    lengthOf(`/?click=${round}`);
  }
  lengthOf('/?click=0');
  expect(asked.filter((text) => text === '/')).toHaveLength(1);
  expect(asked.filter((text) => text === '/?click=0')).toHaveLength(2);
});
