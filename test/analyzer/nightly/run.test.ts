import { expect, test } from 'vitest';
import { runNightly } from '../../../analyzer/nightly/index.js';
import { analyzeSite } from '../../../analyzer/nightly/job.js';
import { simulate } from '../../../demo/index.js';
import { putIntake } from '../../../store/intake/index.js';
import { latestRun, listRuns, readReport } from '../../../store/runs/index.js';
import { sessionsOf } from '../../../store/sessions/document.js';
import { countSessions, writeSessions } from '../../../store/sessions/index.js';
import { DAY, MINUTE } from '../../../support/time.js';
import { freshDatabase } from '../../helpers/database.js';
import { addSampleSite } from '../../helpers/sample.js';

const LONG_AGO = Date.UTC(2019, 5, 1);

async function reportOf(database, site, options) {
  return readReport(database, (await runNightly(database, site, { workers: 1, ...options })).id);
}

test('old history gives a report on its latest window, with the crawl and the intake', async () => {
  const database = await freshDatabase();
  const { site, sample } = await addSampleSite(database, {
    end: LONG_AGO,
    days: 10,
    settings: { windowDays: 20 },
  });
  const inWindow = await countSessions(database, site.name);
  const older = [...simulate(sample, { sessions: 100, seed: 2, end: LONG_AGO - 30 * DAY })];
  await writeSessions(
    database,
    site.name,
    older.map((session) => ({ ...session, id: `older-${session.id}` })),
  );
  const intake = { dropped: { robot: 7 }, droppedParameters: [], warnings: [] };
  await putIntake(database, site.name, { key: 'log', from: LONG_AGO - DAY, to: LONG_AGO }, intake);

  const stages = new Set();
  const { data, forecast } = await reportOf(database, site, { onProgress: ({ stage }) => stages.add(stage) });
  expect(inWindow - data.sessions).toBeGreaterThanOrEqual(0);
  expect(data.sessions).toBeGreaterThan(0.98 * inWindow);
  expect(data).toMatchObject({ sessionsNeeded: 0, dropped: { robot: 7 } });
  expect(data.crawl.pages).toBeGreaterThan(40);
  expect(forecast.journeys.length).toBeGreaterThan(0);
  expect(stages.size).toBeGreaterThan(1);
});

test('the next night checks the last forecast, and gets by without a crawl', async () => {
  const database = await freshDatabase();
  const { site, close } = await addSampleSite(database, { end: LONG_AGO, sessions: 1000 });
  const now = LONG_AGO - 7 * DAY;
  const first = await reportOf(database, site, { now });
  expect(Date.parse(first.data.to)).toBeLessThan(now);
  close();
  const second = await reportOf(database, site);
  expect(second.accuracy.lastForecast.publishedAt).toBe(first.createdAt);
  expect(second.data.crawl.takenAt).toBe(first.data.crawl.takenAt);
  expect(second.data.notes.join(' ')).toMatch(/could not be crawled.*The last crawl was used/);
});

test('a visit of a minute ago counts, and so little data is a plain outcome', async () => {
  const database = await freshDatabase();
  const { site } = await addSampleSite(database, { sessions: 0 });
  expect(await runNightly(database, site)).toMatchObject({ outcome: 'too-little-data' });
  const views = ['/', '/about'].map((page, step) => ({ page, time: Date.now() - MINUTE + step }));
  await writeSessions(database, site.name, [{ id: 'just-now', views }]);
  expect((await reportOf(database, site)).data).toMatchObject({ sessions: 1, views: 2 });
});

test('the report says when the window left visits out', async () => {
  const database = await freshDatabase();
  const { site } = await addSampleSite(database, { sessions: 0 });
  const visits = [0, 100, 101, 102].map((day) => ({
    id: `day-${day}`,
    views: [{ page: '/', time: LONG_AGO + day * DAY }],
  }));
  await writeSessions(database, site.name, visits);
  const dataOf = async (mostSessions) =>
    (await analyzeSite(database, site, { crawl: false, workers: 0, mostSessions })).report.data;
  const noting = (words) => expect.arrayContaining([expect.stringContaining(words)]);
  expect(await dataOf(3)).toMatchObject({ sessions: 3, notes: noting('Older visits lie outside') });
  expect(await dataOf(2)).toMatchObject({
    sessions: 2,
    from: new Date(LONG_AGO + 101 * DAY).toISOString(),
    notes: noting('Only the latest 2 visits'),
  });
});

test('a failed or stopped run is recorded, and the last good one stays', async () => {
  const database = await freshDatabase();
  const { site } = await addSampleSite(database, { sessions: 20 });
  const good = await runNightly(database, site, { crawl: false });
  await expect(runNightly(database, site, { signal: AbortSignal.abort() })).rejects.toThrow('was stopped');
  await sessionsOf(database).updateOne({}, { $set: { format: 99 } });
  await expect(runNightly(database, site, { crawl: false })).rejects.toThrow('format 99');
  expect(await listRuns(database, site.name)).toMatchObject([
    { outcome: 'failed', error: expect.stringContaining('format 99') },
    { outcome: 'failed' },
    good,
  ]);
  expect(await latestRun(database, site.name)).toEqual(good);
});

test('two runs of one site take turns', async () => {
  const database = await freshDatabase();
  const { site } = await addSampleSite(database, { sessions: 20 });
  await Promise.all([1, 2].map(() => runNightly(database, site, { crawl: false })));
  const [later, earlier] = await listRuns(database, site.name);
  expect(+later.startedAt).toBeGreaterThan(+earlier.finishedAt - 100);
});

test.each([
  ['in 2099', Date.UTC(2099, 0)],
  ['two years after the rest', LONG_AGO + 730 * DAY],
])('one session dated %s does not move the window', async (_, time) => {
  const database = await freshDatabase();
  const { site } = await addSampleSite(database, { end: LONG_AGO, sessions: 60 });
  await writeSessions(database, site.name, [{ id: 'stray', views: [{ page: '/', time }] }]);
  const { data } = await reportOf(database, site, { crawl: false });
  expect(data).toMatchObject({ sessions: 60, dropped: { 'stray-date': 1 } });
});

test('the time since the last visit is a silence on a tracked site, and unknown on an imported one', async () => {
  const database = await freshDatabase();
  const { site } = await addSampleSite(database, { end: LONG_AGO, sessions: 150, days: 4 });
  const now = LONG_AGO + 3 * DAY;
  const knownOf = async () =>
    (await analyzeSite(database, site, { crawl: false, workers: 0, now })).report.data.known;
  await sessionsOf(database).updateMany({}, { $unset: { via: '' } });
  expect(await knownOf()).toMatchObject({ isSilent: true, until: new Date(now).toISOString() });
  await sessionsOf(database).updateMany({}, { $set: { via: 'log' } });
  expect(await knownOf()).toMatchObject({
    isSilent: false,
    gaps: [],
    until: new Date(LONG_AGO).toISOString(),
  });
});
