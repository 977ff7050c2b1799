import { expect, test } from 'vitest';
import { matchClusters } from '../../../../analyzer/core/evaluate/journeys.js';
import { calibrationError, compare, estimate } from '../../../../analyzer/core/evaluate/statistics.js';
import { seededRandom } from '../../../../support/random.js';

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

test('95% intervals hold the truth that often, although the clicks of a visit are alike', () => {
  const random = seededRandom(7);
  const held = times(400, () => {
    const sizes = times(150, () => 1 + Math.floor(random() * 6));
    const { low, high } = estimate(
      sizes.map((size) => (random() < 0.3 ? size : 0)),
      sizes,
    );
    return low <= 0.3 && 0.3 <= high;
  });
  expect(held.filter(Boolean).length / 400).toBeCloseTo(0.95, 1);
});

test('three hits in three are no certainty and no verdict', () => {
  expect(estimate([1, 1, 1], [1, 1, 1]).low).toBeLessThan(0.5);
  expect(compare([1, 1, 1], [0, 0, 0], [1, 1, 1])).toBe('level');
});

test('a steady lead is a verdict, and a draw is not', () => {
  const [ones, odd, even] = [
    times(100, () => 1),
    times(100, (at) => at % 2),
    times(100, (at) => 1 - (at % 2)),
  ];
  expect([compare(ones, odd, ones), compare(odd, ones, ones), compare(odd, even, ones)]).toEqual([
    'better',
    'worse',
    'level',
  ]);
});

test('a lead that is certain but too small to matter is no verdict', () => {
  const all = (score) => times(10_000, () => score);
  expect([0.275, 0.284, 0.3].map((ours) => compare(all(ours), all(0.28), all(1)))).toEqual([
    'level',
    'level',
    'better',
  ]);
});

test('calibration error is the gap between what was said and what happened', () => {
  const claims = (probability) => times(100, (at) => ({ probability, happened: at < 30 }));
  expect(calibrationError(claims(0.3))).toBeCloseTo(0);
  expect(calibrationError(claims(0.5))).toBeCloseTo(0.2);
});

test("the paper's validation counts matches in both directions", () => {
  const matches = matchClusters(
    [
      [0, 1, 2],
      [0, 1, 3],
      [8, 9],
    ],
    [
      [0, 1, 2],
      [8, 7],
    ],
    [0.5, 0.6, 0.7],
    10,
  );
  expect(matches.map(({ journeysMatched, clustersMatched }) => [journeysMatched, clustersMatched])).toEqual([
    [3, 2],
    [2, 1],
    [1, 1],
  ]);
});
