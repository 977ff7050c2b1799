import fc from 'fast-check';
import { expect, test } from 'vitest';
import { preferenceOf, replay } from '../../../../analyzer/core/forecasters/paper/preference.js';
import { preferredPaths } from '../../../../analyzer/core/forecasters/paper/preferred-paths.js';
import { trafficOf } from '../../../../analyzer/core/traffic/build.js';
import { parseParameters } from '../../../../contract/method.js';
import { sessionsOver } from '../../../helpers/sessions.js';

const OUTSIDE = 'outside';
// Ling, Liu and Yang 2004, section 3.2.
const EXAMPLE = '148 14 147 137 137 136 126 12537 125 47'
  .split(' ')
  .map((visit) => visit.split('').map((digit) => `n${digit}`));

function replayed(sessions, overrides = {}) {
  const parameters = parseParameters(overrides);
  const traffic = trafficOf(sessions);
  const names = [...traffic.pages.names, OUTSIDE];
  const choices = replay(traffic, sessions.length, traffic.pages.size, parameters);
  const rowOf = (page) => choices[names.indexOf(page)];
  return {
    names,
    preference: preferenceOf(choices, parameters),
    supports: (page) =>
      Object.fromEntries(
        [...rowOf(page).counts.keys()].map((next) => [names[next], rowOf(page).support(next)]),
      ),
    preferences: (page) =>
      Object.fromEntries(
        rowOf(page)
          .preference(parameters)
          .map(([next, value]) => [names[next], value]),
      ),
  };
}

test("the paper's ten sessions give its supports", () => {
  const { supports } = replayed(sessionsOver(EXAMPLE));
  expect(supports(OUTSIDE)).toEqual({ n1: 1.8, n4: 0.2 });
  expect(supports('n1')).toEqual({ n2: 1, n3: 1, n4: 1 });
  expect(supports('n2')).toEqual({ n5: 4 / 3, n6: 2 / 3 });
  expect(supports('n3')).toEqual({ n7: 1.5, n6: 0.5 });
  expect(supports('n4')).toEqual({ n7: 1.5, n8: 0.75, [OUTSIDE]: 0.75 });
});

test('its most preferred path follows the strongest steps, and avoids a deleted page', () => {
  const { preference, names } = replayed(sessionsOver(EXAMPLE));
  const best = (gone) =>
    preferredPaths(
      preference,
      Uint8Array.from(names, (name) => name === gone),
    )[0].pages.map((page) => names[page]);
  expect(best()).toEqual(['n1', 'n3', 'n7']);
  expect(best('n3')).toEqual(['n1', 'n4', 'n7']);
});

test('preference agrees with updating every step after every session', () => {
  const visit = fc.uniqueArray(fc.constantFrom('a', 'b', 'c', 'd'), { minLength: 1 });
  fc.assert(
    fc.property(
      fc.array(visit, { minLength: 1, maxLength: 80, size: 'max' }),
      fc.constantFrom(0, 0.1, 0.6, 1),
      (visits, rho) => {
        const rows = new Map();
        const support = (row, step) =>
          (step.count * row.size) / [...row.values()].reduce((total, { count }) => total + count, 0);
        for (const pages of visits) {
          for (const [at, next] of [...pages, OUTSIDE].entries()) {
            const from = pages[at - 1] ?? OUTSIDE;
            const row = rows.get(from) ?? rows.set(from, new Map()).get(from);
            (row.get(next) ?? row.set(next, { count: 0, tau: 0 }).get(next)).count++;
          }
          for (const row of rows.values())
            for (const step of row.values()) step.tau = (1 - rho) * step.tau + support(row, step);
        }
        const { preferences } = replayed(sessionsOver(visits), { pathEvaporation: rho, pathAlpha: 2 });
        for (const [from, row] of rows) {
          const weight = (step) => step.tau ** 2 * support(row, step);
          const total = [...row.values()].reduce((all, step) => all + weight(step), 0);
          for (const [next, step] of row)
            expect(preferences(from)[next]).toBeCloseTo(weight(step) / total, 8);
        }
      },
    ),
    { seed: 4, numRuns: 60 },
  );
});

test('viewing time weights a step only when asked to', () => {
  const sessions = sessionsOver([
    ['a', 'read'],
    ['a', 'skimmed'],
  ]);
  sessions[0].views[1].engagedMs = 90_000;
  sessions[1].views[1].engagedMs = 10_000;
  expect(replayed(sessions).supports('a')).toEqual({ read: 1, skimmed: 1 });
  expect(replayed(sessions, { pathTimeWeight: 1 }).supports('a').read).toBeCloseTo(1.8);
});
