import { packModel, unpackModel } from '#dist/analyzer/core/run/model.js';
import { analyze, loadOutcomePredictor, loadPredictor, renderReport } from '#dist/analyzer/index.js';
import { readFileSync } from 'node:fs';
import { beforeAll, expect, test } from 'vitest';
import { dataTable } from '../../report/tables/index.js';
import { DAY, HOUR, SECOND } from '../../support/time.js';
import { sessionsOver } from '../helpers/sessions.js';
import { SHOP_GOALS, shopVisits } from '../helpers/shop-visits.js';

const NOON = Date.UTC(2026, 0, 20, 12);
const sessions = shopVisits(2500);
const run = (input, options = {}) => analyze(input, { goals: SHOP_GOALS, workers: 0, ...options });
const textOf = (report) => renderReport(report).replace(/<style>.*?<\/style>|<[^>]+>/gs, '');
const near = (chance, within = 0.06) =>
  expect.toSatisfy((value) => Math.abs(value - chance) < within, `near ${chance}`);
const timed = (pages, seconds = 40) =>
  pages.map((page, at) => ({ page, time: NOON + at * seconds * SECOND }));

let first, predict;
beforeAll(async () => {
  first = await run({ sessions });
  predict = loadOutcomePredictor(first.model);
});

test('the chances follow the source, the pace and the events', () => {
  const visit = (views, source = '') => predict({ source, device: 'desktop', views });
  expect(visit(timed(['/']), 'newsletter').goals).toEqual({ cart: near(0.6, 0.1), order: near(0.42, 0.1) });
  expect(visit(timed(['/'])).goals).toEqual({ cart: near(0.1), order: near(0.07) });
  expect(visit(timed(['/']), 'direct')).toEqual(visit(timed(['/'])));
  expect(visit(timed(['/', '/item'], 2)).leave).toEqual(near(0.9, 0.1));
  expect(visit(timed(['/', '/item'], 40)).leave).toEqual(near(0));

  const [home, item, help] = timed(['/', '/item', '/help']);
  const added = { ...item, events: ['add'] };
  expect(visit([home, item, help]).goals.order).toEqual(near(0));
  expect(visit([home, added, help]).goals).toEqual({ cart: 1, order: near(0.7, 0.1) });
  expect(visit([home, added]).goals).toEqual({ cart: 1, order: near(0.7, 0.1) });
  expect(predict(['/', 'https://shop.example/thanks/17', '/']).goals.order).toBe(1);
});

test('what is not given is not read as direct, as no events or as no time', () => {
  expect(predict(['/']).goals.cart).toEqual(near(0.225, 0.04));
  expect(predict({ views: [{ page: '/' }] })).toEqual(predict(['/']));
  expect(predict(['/', '/item']).leave).toEqual(near(0.39));
  expect(predict(['/', '/item', '/help']).goals.order).toEqual(near(0.26));
  const untimed = predict({ source: 'newsletter', views: [{ page: '/' }, { page: '/item' }] });
  expect(untimed).toMatchObject({ leave: near(0.2, 0.08), goals: { cart: near(0.6, 0.1) } });
});

test('a reload changes nothing, and next pages take the same visit', () => {
  const [home, item] = timed(['/', '/item']);
  expect(predict({ views: [home, { ...home, time: home.time + 1 }, item] })).toEqual(
    predict({ views: [home, item] }),
  );
  expect(loadPredictor(first.model)({ views: [home, item] })).toEqual(
    loadPredictor(first.model)(['/', '/item']),
  );
});

function expectChances({ leave, goals }) {
  for (const chance of [leave, ...Object.values(goals)]) {
    expect(chance).toBeGreaterThan(0);
    expect(chance).toBeLessThan(1);
  }
}

test('visits unlike any that it has seen get chances too', () => {
  const long = Array.from({ length: 3000 }, (_, at) => `/p${at % 7}`);
  for (const visit of [
    [],
    { views: [] },
    ['/new', ''],
    long,
    { source: 'new.example', device: 'tablet', views: [{ page: '/', time: -5, events: ['new'] }] },
    { views: [...timed(['/a', '/b']).reverse(), { page: '/c', time: NOON + 9 * DAY }] },
  ])
    expectChances(predict(visit));
});

test.each([
  [{}, 'is not a visit'],
  [['/', 3], 'is not a visit'],
  [{ views: ['/'] }, 'view with no page'],
  [{ views: [{ page: '/', time: '2026-01-05' }] }, 'milliseconds'],
  [{ views: [{ page: '/', events: 'add' }] }, 'array of names'],
  [{ views: [], source: 7 }, 'bad source'],
  [{ views: [], device: 'phone' }, 'desktop, mobile or tablet'],
])('%j is refused', (visit, words) => expect(() => predict(visit)).toThrow(words));

test('any number of threads gives one model', async () => {
  const { model } = await run({ sessions }, { workers: 2 });
  expect(Buffer.compare(model, first.model)).toBe(0);
});

test('the scoreboard has a row for each question, which the report puts in words', () => {
  const { outcomes } = first.report.accuracy.scoreboard;
  expect(outcomes).toMatchObject(
    [undefined, 'order', 'cart'].map((goal) => ({
      goal,
      visits: 500,
      verdict: 'better',
      published: 'trails',
    })),
  );
  for (const { skill, expected, observed, calibrationError } of outcomes) {
    expect(skill.trails.low).toBeGreaterThan(skill.counting.value);
    expect(expected).toEqual(near(observed, 0.03));
    expect(calibrationError).toBeLessThan(0.05);
  }
  expect(textOf(first.report)).toContain('Will it reach “order”? Beats counting');
});

test('the next run checks the last forecast of each goal that still stands', async () => {
  const later = shopVisits(400, { start: sessions.at(-1).views[0].time + HOUR });
  const goals = ['help=/help', 'sale=/thanks*', 'cart=event:other'];
  const { report } = await run({ sessions: [...sessions.slice(-300), ...later], previous: first }, { goals });
  expect(report.accuracy.lastForecast.outcomes).toMatchObject(
    [undefined, 'sale'].map((goal) => ({ goal, visits: 400, verdict: 'better' })),
  );
  expect(textOf(report)).toContain('Of 1 nightly forecast, 1 beat counting');
  const { columns, rows } = dataTable(report, 'outcomes');
  expect(rows.map(({ check }) => check)).toEqual([...Array(4).fill('holdout'), 'nightly', 'nightly']);
  expect(Object.keys(rows.at(-1)).sort()).toEqual(columns.toSorted());
});

test('counting is published for a question where it clearly wins, and the report says so', async () => {
  // In the holdout, the newsletter's readers and the others have changed places.
  const changed = sessions
    .slice(0, 1500)
    .map((session, index) =>
      index < 1200 ? session : { ...session, source: session.source ? undefined : 'newsletter' },
    );
  const { report, model } = await run({ sessions: changed }, { goals: ['cart=event:add'] });
  expect(report.accuracy.scoreboard.outcomes[1]).toMatchObject({ verdict: 'worse', published: 'counting' });
  expect(textOf(report)).toMatch(/today’s chances .*of “cart” come from counting/);
  const counted = loadOutcomePredictor(model);
  expect(counted({ source: 'newsletter', views: timed(['/']) }).goals).toEqual(counted(['/']).goals);
});

test('a goal that a dozen visits or none reached gets a small chance and no claim', async () => {
  const visits = Array.from({ length: 600 }, (_, index) => [
    '/',
    `/p${index % 7}`,
    index % 50 ? '/bye' : '/thanks',
  ]);
  const { report, model } = await run(
    { sessions: sessionsOver(visits) },
    { goals: ['few=/thanks', 'none=event:no'] },
  );
  const { few, none } = loadOutcomePredictor(model)({ views: timed(['/'], 0) }).goals;
  expect(few).toEqual(near(0.02, 0.012));
  expect(none).toBeLessThan(0.001);
  expect(report.accuracy.scoreboard.outcomes.slice(1)).toMatchObject([
    { verdict: 'too-few' },
    { verdict: 'too-few' },
  ]);
  expect(textOf(report)).toContain('Will it reach “few”? Too early to say2 later visits reached it');
});

test.each([0, 1, 5])(
  '%i visits, no goal and the paper’s method still give a chance of leaving',
  async (count) => {
    const few = sessionsOver(Array.from({ length: count }, () => ['/', '/a']));
    const answer = loadOutcomePredictor((await run({ sessions: few }, { goals: [], method: 'paper' })).model)(
      ['/'],
    );
    expect(answer.goals).toEqual({});
    expectChances(answer);
  },
);

test('a model without today’s outcome part says to analyze again', () => {
  const old = readFileSync(new URL('../fixtures/format-1/run-colony/model.bin', import.meta.url));
  const model = unpackModel(first.model);
  const other = packModel({ ...model, outcomes: { ...model.outcomes, layout: 'other features' } });
  for (const bytes of [old, other]) {
    expect(loadPredictor(bytes)(['/'])).not.toEqual([]);
    expect(() => loadOutcomePredictor(bytes)).toThrow('run "trailcast analyze" again');
  }
});
