import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Candidates } from '../../../../analyzer/core/forecasters/colony/candidates.js';
import { ExampleWriter, squeeze } from '../../../../analyzer/core/forecasters/colony/encoding.js';
import { FeatureExtractor } from '../../../../analyzer/core/forecasters/colony/extractor.js';
import { Feature, Scale, STEP_FEATURE_COUNT } from '../../../../analyzer/core/forecasters/colony/features.js';
import {
  initialWeights,
  Network,
  WEIGHT_COUNT,
} from '../../../../analyzer/core/forecasters/colony/network.js';
import { Trails } from '../../../../analyzer/core/forecasters/colony/trails.js';
import { sessionColumnsOf } from '../../../../analyzer/core/forecasters/colony/training-data.js';
import { TrainingIndex } from '../../../../analyzer/core/forecasters/colony/training-index.js';
import { readText } from '../../../../analyzer/core/text/index.js';
import { trafficOf } from '../../../../analyzer/core/traffic/build.js';
import { mapSite } from '../../../../analyzer/core/traffic/site-graph.js';
import { seededRandom } from '../../../../support/random.js';
import { sessionsOver } from '../../../helpers/sessions.js';

const LEAVE = 'leave';

/** What an ant that has come by `visit` reads for each step, once the first `laid` visits have left trails. */
function featuresAfter(visits, laid, visit) {
  const traffic = trafficOf(sessionsOver(visits));
  const { graph, texts } = mapSite(traffic);
  const text = readText({ pages: texts, links: graph.links });
  const lookup = new TrainingIndex({
    graph,
    text: { ...text, termCount: text.stems.length },
    columns: sessionColumnsOf(traffic, new Uint8Array(visits.length), 0),
    appeal: [new Float32Array(graph.names.length)],
  });
  const pages = visit.map((page) => traffic.pages.find(page));
  const candidates = new FeatureExtractor(new Trails(lookup, laid)).scan({
    pages,
    addresses: pages.map((page) => lookup.addresses.ofPage[page]),
  });
  return (page, feature) => {
    const candidate = candidates.find(page === LEAVE ? lookup.exit : traffic.pages.find(page));
    return candidate < 0 ? undefined : candidates.values[candidate * STEP_FEATURE_COUNT + Feature[feature]];
  };
}

test('trails agree with plain counts of the earlier visits alone', () => {
  const visit = fc.uniqueArray(fc.constantFrom('/a', '/b', '/c', '/d', '/e'), { minLength: 2 });
  fc.assert(
    fc.property(fc.array(visit, { minLength: 2, maxLength: 40, size: 'max' }), fc.nat(), (visits, cut) => {
      const laid = 1 + (cut % (visits.length - 1));
      const asked = visits[0].slice(0, 2);
      const read = featuresAfter(visits, laid, asked);
      const earlier = visits.slice(0, laid).map((pages) => [...pages, LEAVE].join(' '));
      const count = (...pages) => earlier.filter((walk) => walk.includes(pages.join(' '))).length;
      for (const next of [...new Set(visits.flat()), LEAVE]) {
        expect(read(next, 'stepCount') ?? 0).toBeCloseTo(count(asked[1], next), 4);
        expect(read(next, 'secondOrderCount') ?? 0).toBe(count(...asked, next));
      }
    }),
    { seed: 9, numRuns: 60 },
  );
});

test('time evaporates a trail, and a page that only later visits reveal is not on offer', () => {
  const times = (count, pages) => Array.from({ length: count }, () => pages);
  const read = featuresAfter(
    [...times(60, ['/', '/old']), ...times(30, ['/', '/new']), ['/', '/later']],
    90,
    ['/'],
  );
  expect(read('/old', 'step')).toBeGreaterThan(read('/new', 'step'));
  expect(read('/old', 'slow')).toBeLessThan(read('/new', 'slow'));
  expect(read('/old', 'fast')).toBeLessThan(0.01);
  expect(read('/later', 'step')).toBeUndefined();
});

test('the gradient is the slope of the loss', () => {
  const random = seededRandom(10);
  const candidates = new Candidates(3);
  const writer = new ExampleWriter();
  for (const page of [0, 1, 2]) candidates.offer(page);
  candidates.situation[Feature.depth] = 3;
  writer.beginChoice(candidates);
  for (const page of [0, 1, 2]) {
    for (let feature = 0; feature < STEP_FEATURE_COUNT; feature += 3)
      candidates.add(page, feature, 0.05 + random() / 20);
    writer.addCandidate(candidates, page);
  }
  const network = new Network(initialWeights(random));
  const gradient = new Float64Array(WEIGHT_COUNT);
  network.learn(writer, 0, gradient, random);
  const lossWith = (weight, change) => {
    const moved = new Network(network.weights.with(weight, network.weights[weight] + change));
    moved.weigh(writer, 0);
    return -Math.log(moved.chances[0]);
  };
  expect(gradient.filter((slope) => Math.abs(slope) > 1e-3).length).toBeGreaterThan(50);
  for (const [weight, slope] of gradient.entries()) {
    expect(slope).toBeCloseTo((lossWith(weight, 1e-6) - lossWith(weight, -1e-6)) / 2e-6, 6);
  }
});

test('steps by like visits agree with a plain pass over the earlier visits', () => {
  // More pages than a signature has bits, and a few that most visits share.
  const page = fc.oneof(fc.nat(2), fc.nat(40)).map((number) => `/p${number}`);
  const visit = fc
    .array(page, { minLength: 1, maxLength: 8 })
    .map((pages) => pages.filter((name, at) => name !== pages[at - 1]));
  fc.assert(
    fc.property(fc.array(visit, { minLength: 30, maxLength: 60 }), fc.nat(), (visits, length) => {
      const asked = visits[0].slice(0, 1 + (length % visits[0].length));
      const read = featuresAfter(visits, visits.length, asked);
      const steps = visits.flatMap((pages) =>
        pages.flatMap((name, at) =>
          name === asked.at(-1) ? { past: pages.slice(0, at + 1), next: pages[at + 1] ?? LEAVE } : [],
        ),
      );
      const endsAlike =
        (count) =>
        ({ past }) =>
          String(past.slice(-count)) === String(asked.slice(-count));
      const rules = {
        groupTrail: () => true,
        sameEntry: ({ past }) => past[0] === asked[0],
        secondOrder: endsAlike(2),
        thirdOrder: endsAlike(3),
      };
      for (const { next } of steps) {
        for (const [feature, isAlike] of Object.entries(rules)) {
          const alike = steps.filter(isAlike);
          expect(read(next, feature)).toBeCloseTo(
            alike.filter((step) => step.next === next).length / (alike.length + 1),
            5,
          );
        }
        const isKin = (step) =>
          step.next === next && step.past.slice(-6, -1).some((name) => asked.slice(0, -1).includes(name));
        expect(read(next, 'kindred') > 0).toBe(steps.some(isKin));
      }
    }),
    { seed: 11, numRuns: 40 },
  );
});

test('the table of logarithms gives the real ones, rounded', () => {
  for (let count = 1e-3; count < 20_000; count *= 1.001)
    expect(squeeze(count, Scale.count)).toBe(Math.round((256 * Math.log1p(count)) / 5));
  expect(squeeze(1e9, Scale.count)).toBe(511);
});
