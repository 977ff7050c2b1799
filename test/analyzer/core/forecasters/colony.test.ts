import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Options } from '../../../../analyzer/core/forecasters/colony/candidates.js';
import { ChoiceWriter } from '../../../../analyzer/core/forecasters/colony/encoding.js';
import { Antennae } from '../../../../analyzer/core/forecasters/colony/extractor.js';
import { STEP_TERM_COUNT, Term } from '../../../../analyzer/core/forecasters/colony/features.js';
import { initialWeights, Logit, WEIGHT_COUNT } from '../../../../analyzer/core/forecasters/colony/network.js';
import { Trails } from '../../../../analyzer/core/forecasters/colony/trails.js';
import { footprintsOf } from '../../../../analyzer/core/forecasters/colony/training-data.js';
import { Survey } from '../../../../analyzer/core/forecasters/colony/training-index.js';
import { readText } from '../../../../analyzer/core/text/index.js';
import { trafficOf } from '../../../../analyzer/core/traffic/index.js';
import { mapSite } from '../../../../analyzer/core/traffic/site-graph.js';
import { seededRandom } from '../../../../support/random.js';
import { sessionsOver } from '../../../helpers/sessions.js';

const LEAVE = 'leave';

/** What an ant that has come by `visit` reads for each step, once the first `laid` visits have left trails. */
function readingsAfter(visits, laid, visit) {
  const traffic = trafficOf(sessionsOver(visits));
  const { graph, texts } = mapSite(traffic);
  const text = readText({ pages: texts, links: graph.links });
  const survey = new Survey({
    graph,
    text: { ...text, termCount: text.stems.length },
    footprints: footprintsOf(traffic, new Uint8Array(visits.length), 0),
    appeal: [new Float32Array(graph.names.length)],
  });
  const pages = visit.map((page) => traffic.pages.find(page));
  const options = new Antennae(new Trails(survey, laid)).scan({
    pages,
    addresses: pages.map((page) => survey.addresses.ofPage[page]),
  });
  return (page, term) => {
    const option = options.find(page === LEAVE ? survey.exit : traffic.pages.find(page));
    return option < 0 ? undefined : options.readings[option * STEP_TERM_COUNT + Term[term]];
  };
}

test('trails agree with plain counts of the earlier visits alone', () => {
  const visit = fc.uniqueArray(fc.constantFrom('/a', '/b', '/c', '/d', '/e'), { minLength: 2 });
  fc.assert(
    fc.property(fc.array(visit, { minLength: 2, maxLength: 40, size: 'max' }), fc.nat(), (visits, cut) => {
      const laid = 1 + (cut % (visits.length - 1));
      const asked = visits[0].slice(0, 2);
      const read = readingsAfter(visits, laid, asked);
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
  const read = readingsAfter(
    [...times(60, ['/', '/old']), ...times(30, ['/', '/new']), ['/', '/later']],
    90,
    ['/'],
  );
  expect(read('/old', 'step')).toBeGreaterThan(read('/new', 'step'));
  expect(read('/old', 'slow')).toBeLessThan(read('/new', 'slow'));
  expect(read('/old', 'fast')).toBeLessThan(0.01);
  expect(read('/later', 'step')).toBeUndefined();
});

test('the gradient is the slope of the surprise', () => {
  const random = seededRandom(10);
  const options = new Options(3);
  const writer = new ChoiceWriter();
  for (const page of [0, 1, 2]) options.offer(page);
  options.situation[Term.depth] = 3;
  writer.beginChoice(options);
  for (const page of [0, 1, 2]) {
    for (let term = 0; term < STEP_TERM_COUNT; term += 3) options.add(page, term, 0.05 + random() / 20);
    writer.addOption(options, page);
  }
  const logit = new Logit(initialWeights(random));
  const gradient = new Float64Array(WEIGHT_COUNT);
  logit.learn(writer, 0, gradient, random);
  const surpriseWith = (weight, change) => {
    const moved = new Logit(logit.weights.with(weight, logit.weights[weight] + change));
    moved.weigh(writer, 0);
    return -Math.log(moved.chances[0]);
  };
  expect(gradient.filter((slope) => Math.abs(slope) > 1e-3).length).toBeGreaterThan(50);
  for (const [weight, slope] of gradient.entries()) {
    expect(slope).toBeCloseTo((surpriseWith(weight, 1e-6) - surpriseWith(weight, -1e-6)) / 2e-6, 6);
  }
});
