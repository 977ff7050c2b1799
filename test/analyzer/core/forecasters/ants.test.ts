import fc from 'fast-check';
import { expect, test } from 'vitest';
import { LONGEST_WALK } from '../../../../analyzer/core/forecasters/paper/ant-graph.js';
import { Ant, NO_KEYWORD } from '../../../../analyzer/core/forecasters/paper/ant.js';
import { importantKeywords, keywordVectors } from '../../../../analyzer/core/forecasters/paper/keywords.js';
import { initialPreference, learnPreference } from '../../../../analyzer/core/forecasters/paper/learn.js';
import { release } from '../../../../analyzer/core/forecasters/paper/release.js';
import { parseParameters } from '../../../../contract/method.js';
import { seededRandom } from '../../../../support/random.js';
import { Sequences } from '../../../../support/sequences.js';
import { sparseRows } from '../../../../support/sparse.js';
import { plainLearnPreference } from '../../../plain/paper.js';

/** `keywords` lists each page's, all of equal weight. */
function antGraphOf(links, keywords, keywordCount, overrides = {}, seed = 1) {
  const vectors = sparseRows(
    keywords.map((own) => own.map((keyword) => [keyword, 1 / Math.sqrt(own.length)])),
  );
  return {
    neighbours: Sequences.from(links),
    vectors,
    keywordCount,
    parameters: parseParameters(overrides),
    seed,
  };
}

function walkOf(antGraph, preference = [1]) {
  const ant = new Ant(antGraph, new Float64Array(preference), [0], new Set(), () => 0);
  return [...ant.path.subarray(0, ant.walk(NO_KEYWORD))];
}

test('learning agrees with the plain version, draw for draw', () => {
  const [pages, keywords] = [9, 40];
  const lists = (bound, maxLength) =>
    fc.array(fc.uniqueArray(fc.nat(bound - 1), { maxLength }), { minLength: pages, maxLength: pages });
  const some = fc.array(fc.nat(pages - 1), { minLength: 2, maxLength: 5 });
  fc.assert(
    fc.property(
      lists(pages, 6),
      lists(keywords, 3),
      some,
      some,
      fc.nat(),
      fc.constantFrom(0.2, 0.7),
      (links, words, entries, medoid, seed, utilityLimit) => {
        const antGraph = antGraphOf(links, words, keywords, { rounds: 25, utilityLimit }, seed);
        const nest = {
          cluster: 3,
          entries,
          medoid,
          steps: medoid.slice(1).map((page, at) => medoid[at] * pages + page),
        };
        const plain = plainLearnPreference(antGraph, nest);
        learnPreference(antGraph, nest).after.forEach((value, keyword) =>
          expect(value).toBeCloseTo(plain[keyword], 5),
        );
      },
    ),
    { seed: 5, numRuns: 40 },
  );
});

test('preference starts 20% high, 60% medium and 20% low', () => {
  const values = [...initialPreference(antGraphOf([[]], [[]], 165), seededRandom(1))];
  const within = (from, to) => values.filter((value) => value >= from && value < to).length;
  expect([within(0.8, 1), within(0.2, 0.8), within(0, 0.2)]).toEqual([33, 99, 33]);
});

test('learning raises the keyword that stops the walk where the medoid stops', () => {
  const chain = [[1], [2], [3], [4], []];
  const antGraph = antGraphOf(chain, [[], [7], [], [], []], 30, {
    raise: 0.9,
    surfing: 1,
    utilityLimit: 0.28,
    rounds: 50,
  });
  const { before, after } = learnPreference(antGraph, {
    cluster: 0,
    entries: [0],
    medoid: [0, 1],
    steps: [],
  });
  expect(walkOf(antGraph, before)).toEqual([0, 1, 2, 3, 4]);
  expect(Math.max(...after)).toBe(1);
  expect(after[7] / Math.hypot(...after)).toBeGreaterThan(before[7] / Math.hypot(...before));
});

test('a walk ends at the utility limit but never on its first page, at a loop, and at a length', () => {
  expect(walkOf(antGraphOf([[1], [2], []], [[0], [], []], 1))).toEqual([0, 1]);
  expect(walkOf(antGraphOf([[1], [2], [1]], [[], [], []], 1))).toEqual([0, 1, 2, 1, 2]);
  expect(walkOf(antGraphOf([[1], [0]], [[], []], 1, { repeatLimit: 1 }))).toEqual([0, 1, 0]);
  const chain = Array.from({ length: 50 }, (_, page) => [(page + 1) % 50]);
  expect(
    walkOf(
      antGraphOf(
        chain,
        chain.map(() => []),
        1,
      ),
    ),
  ).toHaveLength(LONGEST_WALK);
});

test('released ants converge on one walk', () => {
  const pages = [...Array(30).keys()];
  const antGraph = antGraphOf(
    pages.map((page) => pages.filter((other) => other !== page)),
    pages.map(() => [0]),
    1,
  );
  const ants = pages.map(() => ({ entries: [0], preference: new Float32Array([1]) }));
  const { convergence, journeys } = release({ antGraph, ants });
  expect(convergence[0]).toBeLessThan(0.7);
  expect(convergence.at(-1)).toBeGreaterThan(0.9);
  expect(journeys.map((journey) => journey[0])).toEqual(pages.map(() => 0));
});

test('keywords come from the band, the nearest fill up, and a later crawl keeps the vocabulary', () => {
  const textOf = (stems, rows) => ({ stems, words: stems, vectors: sparseRows(rows) });
  const text = textOf(
    ['top', 'band', 'near', 'far'],
    [
      [[0, 1]],
      [
        [1, 0.8],
        [2, 0.55],
        [3, 0.2],
      ],
    ],
  );
  const chosen = (keywords) => importantKeywords(text, [1, 1], parseParameters({ keywords }));
  expect(chosen(1).map(({ word }) => word)).toEqual(['band']);
  expect(chosen(2).map(({ word }) => word)).toEqual(['band', 'near']);
  const later = keywordVectors(
    textOf(
      ['new', 'near'],
      [
        [
          [0, 0.9],
          [1, 0.4],
        ],
      ],
    ),
    chosen(2),
  );
  expect([[...later.items], [...later.values]]).toEqual([[1], [1]]);
});
