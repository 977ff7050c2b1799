import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Audience } from '../../../../analyzer/core/forecast/audience.js';
import { pickJourneys } from '../../../../analyzer/core/forecast/pick.js';
import { distinctWalks } from '../../../../analyzer/core/traffic/walks.js';
import { Sequences } from '../../../../support/sequences.js';
import { plainSimilarity } from '../../../plain/cluster.js';

const walks = (maxLength) =>
  fc.array(fc.array(fc.nat(7), { minLength: 2, maxLength: 8 }), { minLength: 1, maxLength, size: 'max' });

function plainExplained(journeys, visits) {
  const best = visits.map((visit) =>
    Math.max(0, ...journeys.map((journey) => plainSimilarity(journey, visit))),
  );
  const reaching = (threshold) => best.filter((similarity) => similarity >= threshold).length;
  return reaching(0.5) + reaching(0.6) + reaching(0.7) + 1.5 * reaching(1);
}

test('each journey picked adds as much as any candidate could', () => {
  fc.assert(
    fc.property(walks(30), walks(12), (visits, candidates) => {
      const picked = pickJourneys(candidates, new Audience(distinctWalks(Sequences.from(visits)), 8), 5);
      expect(picked).toHaveLength(Math.min(5, new Set(candidates.map(String)).size));
      for (const [index, journey] of picked.entries()) {
        const withOne = (candidate) => plainExplained([...picked.slice(0, index), candidate], visits);
        expect(withOne(journey)).toBe(Math.max(...candidates.map(withOne)));
      }
    }),
    { seed: 6, numRuns: 60 },
  );
});
