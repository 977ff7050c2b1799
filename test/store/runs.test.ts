import { randomBytes } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { allBlobs } from '../../store/blobs/index.js';
import {
  eraseRuns,
  isRunQueued,
  latestRun,
  listRuns,
  pruneRuns,
  readModel,
  readNextPages,
  readPaths,
  readReport,
} from '../../store/runs/index.js';
import { writeParts } from '../../store/runs/parts.js';
import {
  claimNext,
  claimNow,
  enqueueNight,
  failRun,
  publishRun,
  recoverRuns,
  renew,
  requestRun,
} from '../../store/runs/queue.js';
import { freshDatabase } from '../helpers/database.js';

const analysis = (changes = {}) => ({
  report: { format: 3, data: { sessionsNeeded: 0 } },
  model: Uint8Array.of(1, 2, 3),
  paths: Uint8Array.of(4),
  nextPages: { '/$a.b': [{ url: '/', probability: 0.5 }] },
  ...changes,
});
const begin = (database, day = 1, site = 'shop') =>
  claimNow(database, { site, trigger: 'manual', startedAt: new Date(Date.UTC(2027, 0, day)) });
const outcomes = async (database) => (await listRuns(database, 'shop')).map((run) => run.outcome);
const lapse = (database) => sleep(5).then(() => recoverRuns(database, 1));

test('parts past the size of a document come back as they were', async () => {
  const database = await freshDatabase();
  const made = analysis({ model: randomBytes(17 * 2 ** 20 + 1), paths: new Uint8Array() });
  const { id } = await publishRun(database, await begin(database), made);
  expect(made.model.equals(await readModel(database, id))).toBe(true);
  expect(await readPaths(database, id)).toEqual(made.paths);
  expect(await readReport(database, id)).toEqual(made.report);
  expect(await readNextPages(database, id)).toEqual(made.nextPages);
});

test('a half-written or failed run leaves the last good one in place', async () => {
  const database = await freshDatabase();
  const good = await publishRun(database, await begin(database, 1), analysis());
  const claim = await begin(database, 2);
  await writeParts(database, claim, analysis());
  expect(await readReport(database, claim.runId)).toBeUndefined();
  expect(await outcomes(database)).toEqual(['running', 'published']);
  expect(await failRun(database, claim, 'Out of disk.')).toMatchObject({
    outcome: 'failed',
    error: 'Out of disk.',
  });
  expect(await latestRun(database, 'shop')).toEqual(good);
  await pruneRuns(database, 'shop');
  expect(await allBlobs(database, '')).toHaveLength(4);
});

test('racing schedulers and workers make one run of a night', async () => {
  const database = await freshDatabase();
  const many = (work) => Promise.all(Array.from({ length: 8 }, work));
  await many(() => enqueueNight(database, 'shop', '2027-01-01'));
  const claims = (await many(() => claimNext(database))).filter(Boolean);
  expect(claims).toHaveLength(1);
  await publishRun(database, claims[0], analysis());
  await enqueueNight(database, 'shop', '2027-01-01');
  expect(await claimNext(database)).toBeUndefined();
});

test('a site has one run at a time, and other sites do not wait for it', async () => {
  const database = await freshDatabase();
  await requestRun(database, 'shop');
  const first = await claimNext(database);
  await requestRun(database, 'shop');
  await requestRun(database, 'shop');
  await requestRun(database, 'blog');
  expect(await begin(database)).toBeUndefined();
  expect(await claimNext(database)).toMatchObject({ site: 'blog' });
  expect(await claimNext(database)).toBeUndefined();
  expect(await isRunQueued(database, 'shop')).toBe(true);
  await publishRun(database, first, analysis());
  expect(await claimNext(database)).toMatchObject({ site: 'shop' });
  expect(await isRunQueued(database, 'shop')).toBe(false);
});

test('a stalled worker that wakes after a takeover publishes nothing', async () => {
  const database = await freshDatabase();
  await requestRun(database, 'shop');
  const stalled = await claimNext(database);
  await recoverRuns(database);
  expect(await renew(database, stalled)).toBe(true);
  await lapse(database);
  const successor = await claimNext(database);
  expect(await renew(database, stalled)).toBe(false);
  expect(await publishRun(database, stalled, analysis({ model: Uint8Array.of(9) }))).toBeUndefined();
  const run = await publishRun(database, successor, analysis());
  expect(await readModel(database, run.id)).toEqual(Uint8Array.of(1, 2, 3));
  expect(await outcomes(database)).toEqual(['published']);
});

test('a run that kills three workers fails for good', async () => {
  const database = await freshDatabase();
  await requestRun(database, 'shop');
  const failures = [];
  while (await claimNext(database)) failures.push((await lapse(database)).length);
  expect(failures).toEqual([0, 0, 1]);
  expect(await outcomes(database)).toEqual(['failed']);
});

test('pruning keeps recent reports, fewer models, and the last good run whatever followed it', async () => {
  const database = await freshDatabase();
  const ids = [];
  for (let day = 1; day <= 4; day++)
    ids.push((await publishRun(database, await begin(database, day), analysis())).id);
  const kept = { reports: 3, models: 1 };
  const readable = (read) => Promise.all(ids.map(async (id) => (await read(database, id)) !== undefined));
  await pruneRuns(database, 'shop', kept);
  expect(await readable(readReport)).toEqual([false, true, true, true]);
  expect(await readable(readModel)).toEqual([false, false, false, true]);

  for (let day = 5; day <= 9; day++) await failRun(database, await begin(database, day), 'No.');
  await pruneRuns(database, 'shop', kept);
  expect(await outcomes(database)).toEqual(['failed', 'failed', 'failed', 'published']);
  expect(await readable(readModel)).toEqual([false, false, false, true]);
  expect(await allBlobs(database, '')).toHaveLength(4);
});

test("erasing takes a site's runs and jobs, even one under way, and no other site's", async () => {
  const database = await freshDatabase();
  const other = await publishRun(database, await begin(database, 1, 'blog'), analysis());
  await publishRun(database, await begin(database), analysis());
  const underWay = await begin(database, 2);
  await requestRun(database, 'shop');
  await eraseRuns(database, 'shop');
  expect(await publishRun(database, underWay, analysis())).toBeUndefined();
  expect(await claimNext(database)).toBeUndefined();
  expect((await allBlobs(database, '')).map((path) => path.split('/')[0])).toEqual(Array(4).fill('blog'));
  expect(await readReport(database, other.id)).toBeDefined();
});
