import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Audience } from '../../../../analyzer/core/forecast/audience.js';
import { pickGreedily } from '../../../../analyzer/core/forecast/pick.js';
import { commonRoutes } from '../../../../analyzer/core/forecast/routes.js';
import { NO_PARENT } from '../../../../analyzer/core/traffic/index.js';
import { sessionsAlone, sessionsTaking, takersOfEach } from '../../../../analyzer/core/traffic/routes.js';
import { distinctWalks, longestBranches } from '../../../../analyzer/core/traffic/walks.js';
import { indices } from '../../../../support/arrays.js';
import { Sequences } from '../../../../support/sequences.js';
import { plainSimilarity } from '../../../plain/cluster.js';

/** A view is its page, and how many views back its parent is. */
function movementOf(sessions) {
  const views = Sequences.from(sessions.map((own) => own.map(([page]) => page)));
  const parent = Int32Array.from(
    sessions.flatMap((own, session) =>
      own.map(([, back], at) => (at === 0 ? NO_PARENT : views.offsets[session] + Math.max(0, at - back))),
    ),
  );
  return { views, parent, walks: longestBranches(views, parent) };
}

const movements = fc
  .array(fc.array(fc.tuple(fc.nat(2), fc.constantFrom(1, 1, 2)), { minLength: 1, maxLength: 5 }), {
    minLength: 20,
    maxLength: 120,
    size: 'max',
  })
  .map(movementOf);
const routesOfLength = (length) =>
  length === 0
    ? [[]]
    : routesOfLength(length - 1).flatMap((route) => indices(3).map((page) => [...route, page]));
const ALL_ROUTES = [2, 3, 4, 5].flatMap(routesOfLength);

test('a route is taken anywhere in a visit, but not across tabs, visits or other pages', () => {
  const straight = (...pages) => pages.map((page) => [page, 1]);
  const inTabs = [...straight(0, 1), [2, 2]];
  const movement = movementOf([straight(0, 1, 2, 1, 2), inTabs, straight(1), straight(2), straight(1, 0, 2)]);
  expect(sessionsTaking(movement, [1, 2])).toEqual([0]);
  expect(sessionsTaking(movement, [0, 2])).toEqual([1, 4]);
});

test('the fast counts are those of the plain one', () => {
  fc.assert(
    fc.property(movements, (movement) => {
      const plain = ALL_ROUTES.map((route) => sessionsTaking(movement, route));
      const among = (isKept) => plain.map((takers) => takers.filter(isKept));
      expect(takersOfEach(movement, ALL_ROUTES)).toEqual(plain);
      expect(takersOfEach(movement, ALL_ROUTES, 15)).toEqual(among((session) => session < 15));

      const odd = indices(movement.views.count).filter((session) => session % 2);
      const alone = takersOfEach(sessionsAlone(movement, odd), ALL_ROUTES);
      expect(alone.map((takers) => takers.map((at) => odd[at]))).toEqual(among((session) => session % 2));

      for (const isBarred of [Uint8Array.of(0, 0, 0), Uint8Array.of(0, 1, 0)]) {
        const common = ALL_ROUTES.map((pages, route) => ({ pages, takers: plain[route] })).filter(
          ({ pages, takers }) => takers.length >= 5 && pages.every((page) => !isBarred[page]),
        );
        const spelled = (routes) => routes.map((route) => JSON.stringify(route)).sort();
        expect(spelled(commonRoutes(movement, isBarred))).toEqual(spelled(common));
      }
    }),
    { seed: 4, numRuns: 20 },
  );
});

const walks = (maxLength) =>
  fc.array(fc.array(fc.nat(7), { minLength: 2, maxLength: 8 }), { minLength: 1, maxLength, size: 'max' });

function plainExplained(journeys, visits) {
  const best = visits.map((visit) =>
    Math.max(0, ...journeys.map((journey) => plainSimilarity(journey, visit))),
  );
  const reaching = (threshold) => best.filter((similarity) => similarity >= threshold).length;
  return reaching(0.5) + reaching(0.6) + reaching(0.7) + 0.5 * reaching(1);
}

test('each route picked adds as much as any candidate could', () => {
  fc.assert(
    fc.property(walks(30), walks(12), (visits, candidates) => {
      const taken = candidates.map((pages, taker) => ({ pages, takers: [taker] }));
      const picked = pickGreedily(taken, new Audience(distinctWalks(Sequences.from(visits)), 8), 5);
      expect(picked).toHaveLength(Math.min(5, candidates.length));
      for (const [index, journey] of picked.entries()) {
        const withOne = (candidate) => plainExplained([...picked.slice(0, index), candidate], visits);
        expect(withOne(journey)).toBe(Math.max(...candidates.map(withOne)));
      }
    }),
    { seed: 6, numRuns: 60 },
  );
});
