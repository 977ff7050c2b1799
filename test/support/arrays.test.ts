import fc from 'fast-check';
import { expect, test } from 'vitest';
import { largest } from '../../support/arrays.js';

test('the largest items are those that a stable sort puts first', () => {
  fc.assert(
    fc.property(fc.array(fc.nat(12), { maxLength: 60, size: 'max' }), fc.nat(70), (scores, limit) => {
      const items = [...scores.entries()];
      expect(largest(items, limit, ([, score]) => score)).toEqual(
        items.toSorted((a, b) => b[1] - a[1]).slice(0, limit),
      );
    }),
    { seed: 8, numRuns: 300 },
  );
});
