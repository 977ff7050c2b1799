import { analyze, loadPredictor, loadWhatIf, renderReport } from '#dist/analyzer/index.js';
import { DEFAULT_END, sampleSite, simulate } from '#dist/demo/index.js';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { explore, unpackPaths } from '../analyzer/core/query/index.js';
import { unpackModel } from '../analyzer/core/run/model.js';
import { runNightly } from '../analyzer/nightly/index.js';
import { upgrade } from '../contract/formats.js';
import { restoreBackup } from '../store/backup.js';
import { webhookSecret } from '../store/deliveries/index.js';
import { readIntake } from '../store/intake/index.js';
import { isSecret } from '../store/logins/index.js';
import { listRuns, readNextPages, readPaths, readReport } from '../store/runs/index.js';
import { writeSessions } from '../store/sessions/index.js';
import { addSite, getSite, listSites } from '../store/sites/index.js';
import { latestCrawl } from '../store/snapshots/index.js';
import { findToken } from '../store/tokens/index.js';
import { pack, unpack } from '../support/packing.js';
import { DAY } from '../support/time.js';
import { publish } from './helpers/analysis.js';
import { trailcast } from './helpers/cli.js';
import { postBeacon, startCollector, storedSessions } from './helpers/collector.js';
import { freshDatabase, freshDatabaseUri } from './helpers/database.js';

const fixture = (name) => join(import.meta.dirname, 'fixtures/format-1', name);
const readJson = (name) => JSON.parse(readFileSync(fixture(name), 'utf8'));
const expected = readJson('expected.json');
const contents = JSON.parse(gunzipSync(readFileSync(fixture('contents.json.gz'))).toString());
const runFolder = (method) => ({
  report: readJson(`run-${method}/report.json`),
  model: readFileSync(fixture(`run-${method}/model.bin`)),
});
const laterSessions = () =>
  [...simulate(sampleSite(), { sessions: 150, seed: 9, days: 1, end: DEFAULT_END + DAY })].map((session) => ({
    ...session,
    id: `later-${session.id}`,
  }));

async function restored() {
  const env = { MONGODB_URI: freshDatabaseUri() };
  const database = await freshDatabase(env.MONGODB_URI);
  await restoreBackup(database, fixture('database.backup'));
  return { database, env };
}

async function expectPredictions(source, flags, env = {}) {
  const input = expected.visits.map((visit) => JSON.stringify(visit)).join('\n');
  const { stdout } = await trailcast(['predict', ...flags, '--top', '3'], { env, input });
  expect(
    stdout
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line)),
  ).toEqual(
    expected.predictions[source].map((pages) =>
      pages.map(({ url, probability }) => ({ url, probability: expect.closeTo(probability, 6) })),
    ),
  );
}

describe('a backup of format 1', () => {
  test('opens whole', async () => {
    const { database, env } = await restored();
    expect(await listSites(database)).toMatchObject([expected.site]);
    expect(await storedSessions(database, 'garden')).toMatchObject(contents.sessions);
    expect((await readIntake(database, 'garden')).dropped).toMatchObject({ robot: 1 });
    expect(await findToken(database, expected.token)).toMatchObject({ name: 'fixture', site: 'garden' });
    expect(await isSecret(database, expected.loginSecret)).toBe(true);
    expect(await webhookSecret(database, 'garden')).toBe(expected.webhookSecret);

    const crawl = await latestCrawl(database, 'garden');
    expect(crawl.snapshot).toMatchObject({ takenAt: DEFAULT_END, pages: contents.pages });
    expect(crawl.memory).toHaveLength(contents.pages.length);

    const runs = await listRuns(database, 'garden');
    const reports = await Promise.all(runs.map(({ id }) => readReport(database, id)));
    expect(reports).toMatchObject(
      contents.reports.map((report) => ({ ...report, format: expect.any(Number) })),
    );
    for (const report of reports) expect(renderReport(report)).toContain('The rose garden');
    expect(await readNextPages(database, runs[0].id)).toEqual(contents.nextPages);
    const { sessions, columns } = explore(unpackPaths(await readPaths(database, runs[0].id)), {
      filter: {},
      chosen: [],
      direction: 'forward',
      sections: [],
      rows: [],
    });
    expect({ sessions, views: columns[0].total }).toEqual(expected.explored);
    await expectPredictions('site', ['--site', 'garden'], env);
  });

  test('ends up with the collections and indexes of a new database', async () => {
    const indexesOf = async (database) => {
      const all = await Promise.all(
        (await database.collections()).map(async (collection) =>
          (await collection.indexes()).map(
            (index) => `${collection.collectionName} ${JSON.stringify(index)}`,
          ),
        ),
      );
      return all
        .flat()
        .filter((index) => !index.includes('"_id_"'))
        .sort((a, b) => a.localeCompare(b));
    };
    expect(await indexesOf((await restored()).database)).toEqual(await indexesOf(await freshDatabase()));
  });

  test('still knows the files that were imported into it', async () => {
    const { database, env } = await restored();
    for (const file of ['imported.log', 'imported.csv']) {
      const { stdout } = await trailcast(['import', fixture(file), '--site', 'garden', '--json'], { env });
      expect(JSON.parse(stdout).views).toBe(0);
    }
    expect(await storedSessions(database, 'garden')).toMatchObject(contents.sessions);
  });

  test('runs the next night, which checks the old forecast', async () => {
    const { database } = await restored();
    await writeSessions(database, 'garden', laterSessions());
    const { id } = await runNightly(database, await getSite(database, 'garden'), { now: DEFAULT_END + DAY });
    const { accuracy, groups } = await readReport(database, id);
    const [last] = contents.reports;
    expect(accuracy.lastForecast.publishedAt).toBe(last.createdAt);
    expect(accuracy.lastForecast.nextPage[0].mrr.value).toBeGreaterThan(0.3);
    expect(accuracy.history).toHaveLength(last.accuracy.history.length + 1);
    expect(last.groups.map((group) => group.id)).toContain(groups[0].id);
  });
});

test.each(['colony', 'paper'])(
  'a run folder of format 1 predicts, renders and is checked: %s',
  async (method) => {
    await expectPredictions(method, ['--run', fixture(`run-${method}`)]);
    const previous = runFolder(method);
    expect(renderReport(previous.report)).toContain('The rose garden');
    const sessions = [
      ...contents.sessions.filter(({ views }) => views[0].time < DEFAULT_END),
      ...laterSessions(),
    ];
    const { report } = await analyze({ sessions, previous }, { workers: 0, journeys: 1 });
    expect(report.accuracy.lastForecast.nextPage[0].forecaster).toBe(
      previous.report.accuracy.published.nextPage,
    );
  },
);

test('a colony of format 1 answers what-if', () => {
  const { effect } = loadWhatIf(runFolder('colony').model)({ change: 'remove', from: '/', to: '/weddings' });
  expect(effect.clicksBefore).toBeGreaterThan(0);
  expect(effect.clicksAfter).toBe(0);
});

test('the tracker of format 1, which browsers cache, is understood', async () => {
  const { database, url } = await startCollector();
  await addSite(database, expected.site);
  for (const { headers, body } of readJson('tracker-requests.json')) {
    expect(
      (await postBeacon(url, body, { 'User-Agent': headers['user-agent'], Origin: headers.origin })).ok,
    ).toBe(true);
  }
  const { views, ...session } = contents.sessions.at(-1);
  expect(await storedSessions(database, 'garden')).toMatchObject([
    { ...session, views: views.map((view) => ({ ...view, time: expect.any(Number) })) },
  ]);
});

describe('a model', () => {
  const { report, model } = runFolder('colony');
  const changed = (change) => {
    const opened = unpackModel(model);
    return pack({ ...opened, ...change(opened.learned) });
  };
  const UNITS = 16;

  test('finds its weights by the names of their features', () => {
    const swapped = changed(({ features, weights, ...learned }) => ({
      learned: {
        ...learned,
        features: [features[1], features[0], ...features.slice(2)],
        weights: weights.map((fit) =>
          Float64Array.of(...fit.slice(UNITS, 2 * UNITS), ...fit.slice(0, UNITS), ...fit.slice(2 * UNITS)),
        ),
      },
    }));
    expect(loadPredictor(swapped)(['/'])).toEqual(loadPredictor(model)(['/']));
  });

  test('from before a feature was added gives it no weight', () => {
    const withFits = (change, features) =>
      changed((learned) => ({
        learned: { ...learned, features: features(learned.features), weights: learned.weights.map(change) },
      }));
    const lacking = withFits(
      (fit) => fit.slice(UNITS),
      (names) => names.slice(1),
    );
    const zeroed = withFits(
      (fit) => fit.slice().fill(0, 0, UNITS),
      (names) => names,
    );
    expect(loadPredictor(lacking)(['/'])).toEqual(loadPredictor(zeroed)(['/']));
  });

  const longer = unpack(model);
  longer.learning.colony.weights = longer.learning.colony.weights.map((fit) =>
    Float64Array.of(...fit, ...fit.slice(0, UNITS)),
  );

  test.each([
    ['of a newer format', changed(() => ({ format: 99 })), /format 99.*upgrade Trailcast/],
    [
      'with an unknown feature',
      changed((learned) => ({ learned: { ...learned, features: learned.features.with(3, 'moon') } })),
      /features that this Trailcast lacks/,
    ],
    ['of format 1 with a feature more', pack(longer), /features that this Trailcast lacks/],
    ['cut short', model.subarray(0, 5000), /damaged/],
  ])('%s is refused, and the next run goes on without it', async (_, bytes, refusal) => {
    expect(() => loadPredictor(bytes)).toThrow(refusal);
    const history = contents.reports[0].accuracy.history;
    const previous = { report: { ...report, accuracy: { ...report.accuracy, history } }, model: bytes };
    const next = await analyze({ sessions: laterSessions().slice(0, 20), previous }, { workers: 0 });
    expect(next.report.data.notes.join()).toContain('The last run could not be opened');
    expect(next.report.accuracy.history).toEqual(history);
  });
});

test('a newer report is refused where it is read, and stops no night', async () => {
  const { database } = await restored();
  const analysis = { ...runFolder('colony'), paths: new Uint8Array(), nextPages: {} };
  analysis.report.format = 99;
  const { id } = await publish(database, 'garden', analysis, new Date(DEFAULT_END + 1));
  expect(() => renderReport(analysis.report)).toThrow(/The report has format 99/);
  await expect(readReport(database, id)).rejects.toThrow(/The report has format 99/);
  const next = await runNightly(database, await getSite(database, 'garden'), { now: DEFAULT_END + DAY });
  expect(next.outcome).toBe('published');
});

test('a stored value takes the steps from its own format on', () => {
  const steps = [({ log }) => ({ log: [...log, 'to 2'] }), ({ log }) => ({ log: [...log, 'to 3'] })];
  expect(upgrade('It', { format: 1, log: [] }, steps)).toEqual({ format: 3, log: ['to 2', 'to 3'] });
  expect(upgrade('It', { format: 2, log: [] }, steps)).toEqual({ format: 3, log: ['to 3'] });
  expect(() => upgrade('It', {}, steps)).toThrow('It is damaged');
});
