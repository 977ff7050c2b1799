// The built code, because the test runner's transform slows the tight loops of training.
import { goalsOfRun } from '#dist/analyzer/core/goals/guess.js';
import { Feature, FEATURE_COUNT } from '#dist/analyzer/core/outcomes/features.js';
import { OutcomeForecast } from '#dist/analyzer/core/outcomes/forecast.js';
import { learnOutcome } from '#dist/analyzer/core/outcomes/learn.js';
import { fitNetwork, networkOdds } from '#dist/analyzer/core/outcomes/network.js';
import { Replay } from '#dist/analyzer/core/outcomes/replay.js';
import { fitTrees, treeOdds } from '#dist/analyzer/core/outcomes/trees.js';
import { caseOf, questionOf, sampleOf } from '#dist/analyzer/core/outcomes/visits.js';
import { topicsOf } from '#dist/analyzer/core/outcomes/topics.js';
import { readText } from '#dist/analyzer/core/text/index.js';
import { trafficOf } from '#dist/analyzer/core/traffic/build.js';
import { expect, test } from 'vitest';
import { indices, sum } from '../../../../support/arrays.js';
import { seededRandom } from '../../../../support/random.js';
import { Sequences } from '../../../../support/sequences.js';
import { HOUR, MINUTE } from '../../../../support/time.js';
import { sessionsOver } from '../../../helpers/sessions.js';
import { shopVisits } from '../../../helpers/shop-visits.js';

function ask(sessions, target = '', textOf = (_page) => '') {
  const traffic = trafficOf(sessions);
  const pages = traffic.pages.names.map((page) => ({ page, title: '', text: textOf(page) }));
  const topics = topicsOf(readText({ pages, links: Sequences.from(pages.map(() => [])) }));
  return questionOf(traffic, topics, target ? goalsOfRun(traffic, [{ name: 'goal', target }])[0] : undefined);
}

function featuresOfFirst(count, sessions) {
  const question = ask(sessions, '/thanks');
  const replay = new Replay(question, sampleOf(question, 0, sessions.length, Infinity));
  replay.until(sessions.length);
  const rows = sum(indices(count).map((session) => caseOf(question, session).moments.length));
  return replay.examples.features.slice(0, rows * FEATURE_COUNT);
}

test('a visit’s features know no outcome of its own, of a later visit, or of one still under way', () => {
  const sessions = shopVisits(300);
  const flipped = (from) =>
    sessions.map(({ views, ...session }, index) => {
      if (index < from) return { ...session, views };
      const last = views.at(-1);
      return {
        ...session,
        views:
          last.page === '/thanks'
            ? views.slice(0, -1)
            : [...views, { page: '/thanks', time: last.time + 5000 }],
      };
    });
  const before = featuresOfFirst(200, sessions);
  // Visits start five minutes apart, so the five before the 200th are within its half hour.
  expect(featuresOfFirst(200, flipped(194))).toEqual(before);
  expect(featuresOfFirst(200, flipped(185))).not.toEqual(before);
});

test('the holdout is scored by what was learned without it', () => {
  // Only the holdout's visits tell, by their entry, who will convert.
  const visits = indices(1000).map((index) =>
    index % 2 ? [index < 700 ? '/' : '/a', '/thanks'] : [index < 700 ? '/' : '/b', '/bye'],
  );
  const question = ask(sessionsOver(visits, undefined, 10 * MINUTE), '/thanks');
  const { learned, score } = learnOutcome({ question, holdoutStart: 700, seed: 1 });
  expect(score).toMatchObject({ visits: 300, hits: 150, observed: 1 / 3 });
  expect(score.skill.trails.value).toBeLessThan(0.3);
  const { visit, moments } = caseOf(question, 999);
  expect(new OutcomeForecast(learned).along(visit, moments)[0].trails).toBeGreaterThan(0.8);
});

test('counting from the hashed trails is plain counting', () => {
  const random = seededRandom(3);
  const visits = indices(1500).map(() =>
    indices(1 + Math.floor(4 * random())).map((step) => `/${step % 2}/${Math.floor(400 * random() ** 2)}`),
  );
  const entries = visits.flatMap((pages) =>
    pages.map((page, at) => ({ page, lands: at === 0, leaves: at === pages.length - 1 })),
  );
  const drawn = (some, prior) =>
    (some.filter(({ leaves }) => leaves).length + 20 * prior) / (some.length + 20);
  const question = ask(sessionsOver(visits));
  const forecast = new OutcomeForecast(learnOutcome({ question, seed: 1 }).learned);
  for (const session of indices(40)) {
    const { visit, moments } = caseOf(question, session);
    for (const [at, { counting }] of forecast.along(visit, moments).entries()) {
      const alike = entries.filter(({ lands }) => lands === (at === 0));
      const own = alike.filter(({ page }) => page === visit.pages[at]);
      expect(counting).toBeCloseTo(drawn(own, drawn(alike, visits.length / entries.length)), 4);
    }
  }
});

test('a tree over binned columns gives each leaf the step that its examples call for', () => {
  const random = seededRandom(5);
  const count = 2000;
  const features = new Float32Array(count * FEATURE_COUNT);
  const rows = indices(count).map((row) => features.subarray(row * FEATURE_COUNT, (row + 1) * FEATURE_COUNT));
  for (const row of rows) [row[Feature.dwell], row[Feature.depth]] = [random(), Math.floor(3 * random())];
  const outcome = Uint8Array.from(rows, (row) =>
    Number(row[Feature.depth] === 2 && row[Feature.dwell] > 0.3),
  );
  const trees = fitTrees({ count, features, outcome, weight: new Float32Array(count).fill(1) }, 1, random);
  const leafOf = (row) => [...trees.feature].map((feature, at) => row[feature] > trees.threshold[at]).join();
  const leaves = rows.map(leafOf);
  // Every chance starts at a half, and the learning rate is the same for all leaves.
  const rates = rows.slice(0, 50).map((row, index) => {
    const own = indices(count).filter((other) => leaves[other] === leaves[index]);
    return treeOdds(trees, row) / (sum(own.map((other) => outcome[other] - 0.5)) / (own.length / 4 + 30));
  });
  for (const rate of rates) expect(rate).toBeCloseTo(rates[0], 3);
  expect(
    rows.filter((row, index) => treeOdds(trees, row) > 0 !== Boolean(outcome[index])).length,
  ).toBeLessThan(40);
});

test('a large site is thinned to its budget, keeps every conversion, and keeps its rate', () => {
  const visits = indices(6000).map((index) => ['/', index % 100 ? '/bye' : '/thanks']);
  const { sessions, weights } = sampleOf(ask(sessionsOver(visits), '/thanks'), 0, 6000, 1000);
  expect(sessions.length).toBeLessThanOrEqual(502);
  const converting = weights.filter((_, at) => sessions[at] % 100 === 0);
  expect(converting).toHaveLength(60);
  expect(sum(converting) / sum(weights)).toBeCloseTo(0.01, 3);
});

test('a page that nobody has seen takes after pages with its words', () => {
  const visits = indices(1200).map((index) => [`/${index}`, ...(index % 2 ? ['/thanks'] : [])]);
  const textOf = (page) => (Number(page.slice(1)) % 2 ? 'wedding venue' : 'compost advice');
  const question = ask(sessionsOver(visits, undefined, 10 * MINUTE), '/thanks', textOf);
  const { score } = learnOutcome({ question, holdoutStart: 1000, seed: 1 });
  expect(score.skill.counting.value).toBeCloseTo(0, 2);
  expect(score.skill.trails.value).toBeGreaterThan(0.5);
});

test('a visit whose clock ran backwards spoils no trail', () => {
  const sessions = shopVisits(200);
  sessions[100].views.at(-1).time -= 3 * HOUR;
  expect(featuresOfFirst(200, sessions).every(Number.isFinite)).toBe(true);
  const { learned } = learnOutcome({ question: ask(sessions), seed: 1 });
  expect(learned.trails.site.every(Number.isFinite)).toBe(true);
});

test('the network gives no weight to a feature that never varied in training', () => {
  const question = ask(shopVisits(200));
  const replay = new Replay(question, sampleOf(question, 0, 200, Infinity));
  replay.until(200);
  const network = fitNetwork(replay.examples, FEATURE_COUNT, 1000, seededRandom(1));
  const desktop = replay.examples.features.slice(-FEATURE_COUNT);
  expect(networkOdds(network, desktop.with(Feature.mobile, 1))).toBe(networkOdds(network, desktop));
});
