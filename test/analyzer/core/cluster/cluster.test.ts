import fc from 'fast-check';
import { expect, test } from 'vitest';
import { clusterWalks, LOWEST_CUT } from '../../../../analyzer/core/cluster/index.js';
import { completeLinkage } from '../../../../analyzer/core/cluster/linkage.js';
import { Matcher } from '../../../../analyzer/core/cluster/similarity.js';
import { Sequences } from '../../../../support/sequences.js';
import { plainBestLinkage, plainCentrality, plainLinkage, plainSimilarity } from '../../../plain/cluster.js';

const PAGES = 7;
const walk = (maxLength) => fc.array(fc.nat(PAGES - 1), { minLength: 1, maxLength, size: 'max' });
const walks = fc.array(walk(7), { minLength: 1, maxLength: 24, size: 'max' });

test('similarity agrees with the textbook table, also past one word of bits and on a reused matcher', () => {
  const matcher = new Matcher(PAGES);
  fc.assert(
    fc.property(walk(140), walk(140), (a, b) => {
      expect(matcher.setPattern(a).similarity(b)).toBe(plainSimilarity(a, b));
    }),
    { seed: 1, numRuns: 500 },
  );
});

test('each merge is one that plain complete linkage would make, and none is missed', () => {
  fc.assert(
    fc.property(walks, (all) => {
      const clusters = new Map(all.map((pages, index) => [index, [pages]]));
      for (const { into, from, similarity } of completeLinkage(Sequences.from(all), PAGES, LOWEST_CUT)) {
        expect(similarity).toBe(plainLinkage(clusters.get(into), clusters.get(from)));
        expect(similarity).toBe(plainBestLinkage([...clusters.values()]));
        clusters.get(into).push(...clusters.get(from));
        clusters.delete(from);
      }
      expect(plainBestLinkage([...clusters.values()])).toBeLessThan(LOWEST_CUT);
    }),
    { seed: 2, numRuns: 80 },
  );
});

test('clusters hold every walk once, are exact at the cut, and have true medoids', () => {
  fc.assert(
    fc.property(walks, (some) => {
      const all = [...some, ...some.slice(0, 5)];
      const { cut, clusters } = clusterWalks({ walks: Sequences.from(all), pageCount: PAGES });
      expect(clusters.flatMap(({ members }) => members).sort((a, b) => a - b)).toEqual([...all.keys()]);
      const contents = clusters.map(({ members }) => members.map((member) => all[member]));
      expect(plainBestLinkage(contents)).toBeLessThan(cut);
      for (const [index, cluster] of contents.entries()) {
        expect(plainLinkage(cluster, cluster)).toBeGreaterThanOrEqual(cut);
        const mostCentral = Math.max(...cluster.map((pages) => plainCentrality(pages, cluster)));
        expect(plainCentrality(clusters[index].medoid, cluster)).toBeCloseTo(mostCentral, 8);
      }
    }),
    { seed: 3, numRuns: 100 },
  );
});

test('the cut keeps two kinds of visit apart although both pass the home page', () => {
  const kinds = [
    [0, 1, 2],
    [0, 1, 2, 3],
    [0, 4, 5],
    [0, 4, 5, 6],
  ];
  const all = Array.from({ length: 40 }, (_, index) => kinds[index % 4]);
  const { clusters } = clusterWalks({ walks: Sequences.from(all), pageCount: PAGES });
  expect(clusters.map(({ members }) => [...new Set(members.map((member) => all[member][1]))])).toEqual([
    [1],
    [4],
  ]);
});
