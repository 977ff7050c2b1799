import { analyze, cluster, loadPredictor, toPage } from '#dist/analyzer/index.js';
import { DEFAULT_END, sampleSite, simulate, snapshotOf } from '#dist/demo/index.js';
import { beforeAll, describe, expect, test } from 'vitest';
import { packModel, unpackModel } from '../../analyzer/core/run/model.js';
import { choosePublished } from '../../analyzer/core/run/publish.js';
import { DAY } from '../../support/time.js';
import { sessionsOver } from '../helpers/sessions.js';

const site = sampleSite();
const snapshot = snapshotOf(site);
const sessions = [...simulate(site, { sessions: 3000, days: 15 })];
const before = (time) => sessions.filter(({ views }) => views.at(-1).time < time);
const QUICK_PAPER = { method: 'paper', parameters: { rounds: 10 } };

describe('the colony, on simulated traffic', () => {
  let first;
  beforeAll(async () => {
    first = await analyze({ sessions: before(DEFAULT_END - DAY), snapshot, now: DEFAULT_END - DAY }, {});
  });

  test('beats counting on its holdout, with probabilities that mean what they say', () => {
    const { scoreboard, published } = first.report.accuracy;
    expect(scoreboard.nextPage.map(({ forecaster }) => forecaster)).toEqual([
      'colony',
      'transitions',
      'popularity',
    ]);
    expect(scoreboard.verdict.nextPage).toBe('better');
    expect(scoreboard.journeys[0].explained.value).toBeGreaterThan(scoreboard.journeys[1].explained.value);
    expect(scoreboard.calibrationError).toBeLessThan(0.05);
    expect(published).toEqual({ nextPage: 'colony', journeys: 'routes' });
  });

  test('forecasts journeys that can be walked, each with a range around its share', () => {
    const steps = new Set([
      ...site.pages.flatMap(({ url, links }) => links.map((link) => `${url} ${link}`)),
      ...sessions.flatMap(({ views }) =>
        views
          .filter((view) => !view.notFound)
          .map(({ page, from }, at, seen) => `${from ?? seen[at - 1]?.page} ${page}`),
      ),
    ]);
    expect(first.report.forecast.journeys).toHaveLength(20);
    for (const { pages, share, visits } of first.report.forecast.journeys) {
      expect(visits).toBeGreaterThanOrEqual(5);
      expect(pages.slice(1).filter((page, at) => !steps.has(`${pages[at]} ${page}`))).toEqual([]);
      expect(share.low <= share.expected && share.expected < share.high).toBe(true);
    }
  });

  test('answers for any visit, best first, and leaves room for leaving', () => {
    const predict = loadPredictor(first.model);
    for (const visit of [
      ['/'],
      ['/', site.pages[5].url, '/'],
      ['/published/since'],
      ['/new', '/', '/newer'],
      [],
    ]) {
      const chances = predict(visit, 1000).map(({ probability }) => probability);
      expect(chances.length).toBeGreaterThan(4);
      expect(chances).toEqual(chances.toSorted((a, b) => b - a));
      expect(chances.reduce((total, chance) => total + chance)).toBeLessThan(0.99);
    }
    expect(predict(['https://example.com/index.html?utm_source=x', '/'])).toEqual(predict(['/']));
  });

  test('the next night checks it on the visits since, and keeps the groups and the history', async () => {
    const { report } = await analyze({ sessions, snapshot, previous: first, now: DEFAULT_END }, { seed: 2 });
    const { lastForecast, history } = report.accuracy;
    expect(lastForecast.publishedAt).toBe(first.report.createdAt);
    expect(lastForecast.from > first.report.data.to).toBe(true);
    expect(lastForecast.ranges.views.checked).toBeGreaterThan(10);
    expect(lastForecast.ranges.journeys.checked).toBe(20);
    expect(history).toEqual([lastForecast]);
    const namesOf = ({ groups }) => groups.map(({ id, name }) => `${id} ${name}`).sort();
    expect(namesOf(report)).toEqual(namesOf(first.report));
  });

  test('a baseline that clearly won is published, and then answers', () => {
    const { scoreboard } = first.report.accuracy;
    const [colony, transitions] = scoreboard.nextPage;
    const lost = {
      nextPage: [
        { ...colony, mrr: transitions.mrr },
        { ...transitions, mrr: colony.mrr },
      ],
      verdict: { nextPage: 'worse', journeys: 'worse' },
    };
    expect(choosePublished({ settings: { method: 'colony' } }, lost)).toEqual({
      nextPage: 'transitions',
      journeys: 'routes',
    });
    const counted = loadPredictor(packModel({ ...unpackModel(first.model), forecaster: 'transitions' }));
    expect(counted(['/somewhere', '/'])).toEqual(counted(['/']));
  });
});

test('training knows nothing of the holdout that it is scored on', async () => {
  const kinds = (count, start, second) =>
    sessionsOver(
      Array.from({ length: count }, () => ['/', second, '/end']),
      start,
    );
  const { report, model } = await analyze(
    { sessions: [...kinds(160, 0, '/old'), ...kinds(40, DAY, '/new')] },
    { workers: 0 },
  );
  const { sessions: scored, nextPage, matches } = report.accuracy.scoreboard;
  expect(scored).toBe(40);
  // Half of the clicks go to a page that training has never seen.
  expect(nextPage[0].mrr.value).toBeLessThanOrEqual(0.5);
  expect(matches[2].clustersMatched).toBe(0);
  expect(loadPredictor(model)(['/']).map(({ url }) => url)).toContain('/new');
});

test.each([{}, QUICK_PAPER])('a deleted page is never forecast (%o)', async (options) => {
  const gone = site.menu[1];
  const without = { ...snapshot, pages: snapshot.pages.filter(({ url }) => url !== gone), gone: [gone] };
  const { report, model, nextPages } = await analyze(
    { sessions: sessions.slice(0, 600), snapshot: without },
    options,
  );
  const forecast = JSON.stringify([
    report.forecast,
    report.papers.preferredPaths,
    nextPages,
    loadPredictor(model)([gone, '/'], 100),
  ]);
  expect(report.forecast.journeys.length).toBeGreaterThan(5);
  expect(forecast).not.toContain(JSON.stringify(gone));
});

test('visits that repeat a few walks exactly get those very walks', async () => {
  const walks = [
    ['/', '/a', '/b', '/c'],
    ['/x', '/y', '/z'],
    ['/', '/b', '/x'],
  ];
  const visits = Array.from({ length: 180 }, (_, index) => walks[[0, 0, 0, 1, 1, 2][index % 6]]);
  const { report } = await analyze({ sessions: sessionsOver(visits) });
  expect(report.forecast.journeys.map(({ pages }) => pages)).toEqual(walks);
  expect(report.forecast.journeys[0].share.expected).toBeCloseTo(0.5, 1);
});

test('the public table holds only crawled pages that many visits saw', async () => {
  const visits = [
    ...Array.from({ length: 40 }, () => ['/', '/account', '/logout', '/', '/docs']),
    ['/', '/rare'],
  ];
  const pages = ['/', '/docs', '/rare', '/logout'].map((url) => ({ url, title: url, text: '' }));
  const { nextPages } = await analyze(
    { sessions: sessionsOver(visits), snapshot: { takenAt: 0, pages, gone: [] } },
    { workers: 0 },
  );
  expect(Object.keys(nextPages).sort()).toEqual(['/', '/docs']);
  expect(nextPages['/'].map(({ url }) => url)).toEqual(['/docs']);
});

test.each([{}, QUICK_PAPER])('one worker and two give the same report (%o)', async (options) => {
  const input = { sessions: sessions.slice(0, 500), snapshot, now: DEFAULT_END };
  const [one, two] = [
    await analyze(input, { ...options, workers: 1 }),
    await analyze(input, { ...options, workers: 2 }),
  ];
  expect(one.report.forecast.journeys.length).toBeGreaterThan(5);
  expect(two.report).toEqual(one.report);
});

test("the paper's ants are released again on a later crawl with other pages and words", async () => {
  const options = QUICK_PAPER;
  const first = await analyze({ sessions: sessions.slice(0, 400), snapshot }, options);
  const pages = [
    ...snapshot.pages.slice(0, -5),
    { url: '/aaa', title: 'Zebras', text: 'zebras and quaggas', links: ['/'] },
  ];
  const { report } = await analyze(
    { sessions: sessions.slice(100, 600), snapshot: { ...snapshot, pages }, previous: first },
    options,
  );
  const { matches } = report.accuracy.lastForecast;
  expect(matches.map(({ threshold }) => threshold)).toEqual([0.5, 0.6, 0.7]);
  expect(matches[0].journeys).toBe(first.report.papers.clustering.clusters);
  expect(matches[0].clustersMatched).toBeGreaterThan(matches[2].clustersMatched);
  expect(report.papers.textPreference.keywords[0].after).toBeGreaterThan(0.9);
});

test.each([0, 1, 12])(
  '%i sessions are too few, and the report says how many more it needs',
  async (count) => {
    const few = sessionsOver(Array.from({ length: count }, () => ['/', '/a']));
    for (const method of ['colony', 'paper']) {
      const { report } = await analyze({ sessions: few }, { method, workers: 0 });
      expect(report.data.sessionsNeeded).toBe(100 - count);
      expect(report.forecast.journeys.at(0)?.pages.slice(0, 2)).toEqual(count >= 5 ? ['/', '/a'] : undefined);
    }
  },
);

test('one visit makes no next page likelier than not', async () => {
  const { model } = await analyze({ sessions: sessionsOver([['/', '/a']]) }, { workers: 0 });
  const [{ url, probability }] = loadPredictor(model)(['/']);
  expect(url).toBe('/a');
  expect(probability).toBeLessThan(0.5);
});

test('bad settings, views and models are refused in plain words', async () => {
  await expect(analyze({ sessions: [] }, { parameters: { roudns: 1 } })).rejects.toThrow(
    'no parameter "roudns"',
  );
  await expect(analyze({ sessions: [] }, { parameters: { evaporation: 2 } })).rejects.toThrow('from 0 to 1');
  await expect(analyze({ sessions: [] }, { journeys: 0 })).rejects.toThrow('"journeys" is 0');
  await expect(analyze({ sessions: [{ id: 'x', views: [{ page: '/', time: NaN }] }] })).rejects.toThrow(
    'Session "x"',
  );
  expect(() => loadPredictor(new Uint8Array(3))).toThrow('damaged');
});

test('the library clusters visits by name', () => {
  const visits = [
    ['/a', '/b'],
    ['/x', '/y'],
    ['/a', '/b', toPage('/c/')],
    ['/a', '/b'],
  ];
  expect(cluster(visits).clusters).toEqual([
    { members: [0, 2, 3], medoid: ['/a', '/b'] },
    { members: [1], medoid: ['/x', '/y'] },
  ]);
});

test("a large site goes on from the last run's weights, but never from any that have seen its holdout", async () => {
  const visits = [...simulate(site, { sessions: 9000, days: 15 })];
  const night = async (sessions, previous) => {
    const analysis = await analyze({ sessions, previous, now: DEFAULT_END }, { goals: ['none=/nowhere'] });
    return { ...analysis, ...unpackModel(analysis.model).learned.headStart };
  };
  const first = await night(visits.slice(0, 8500));
  const second = await night(visits, first);
  expect([first.runs, second.runs]).toEqual([0, 1]);
  expect(first.before).toBeLessThanOrEqual(Date.parse(second.report.accuracy.scoreboard.from));
  expect(second.report.accuracy.scoreboard.verdict.nextPage).toBe('better');
  // With fewer visits, the holdout starts earlier than the last one did.
  expect((await night(visits.slice(0, 8500), second)).runs).toBe(0);
});
