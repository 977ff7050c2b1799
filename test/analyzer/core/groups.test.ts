import { analyze } from '#dist/analyzer/index.js';
import { generateSite, sampleSite, simulate, snapshotOf } from '#dist/demo/index.js';
import { expect, test } from 'vitest';

const SITES = [
  ['the sample site', sampleSite()],
  ['60 generated pages', generateSite({ pages: 60, seed: 11, audiences: 3 })],
  ['300 generated pages', generateSite({ pages: 300, seed: 12, audiences: 5 })],
];

async function groupsOf(site, clicks) {
  const input = { sessions: simulate(site, { sessions: 3000, seed: 5, clicks }), snapshot: snapshotOf(site) };
  return (await analyze(input, { journeys: 1, workers: 0 })).report.groups;
}

test.each(SITES)('four of the top five keywords of each group are planted ones, on %s', async (_, site) => {
  const isPlanted = (keyword) => (word) => [word, `${word}s`, `${word}es`].includes(keyword);
  // Visits that never left the general pages may form a group too, which claims nothing.
  const claiming = (await groupsOf(site, 'interests')).filter(({ keywords }) => keywords.length > 0);
  const found = claiming.map(({ keywords }) => {
    const hits = site.audiences.map(
      ({ words }) => keywords.slice(0, 5).filter((keyword) => words.some(isPlanted(keyword))).length,
    );
    expect(Math.max(...hits), keywords.join()).toBeGreaterThanOrEqual(4);
    return hits.indexOf(Math.max(...hits));
  });
  expect(new Set(found).size).toBe(site.audiences.length);
});

test.each(SITES)('random clicks show no interests, on %s', async (_, site) => {
  const groups = await groupsOf(site, 'random');
  expect(groups.length).toBeGreaterThan(0);
  expect(groups.flatMap(({ keywords }) => keywords)).toEqual([]);
});
