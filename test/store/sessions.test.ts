import { expect, test } from 'vitest';
import { LIMITS } from '../../contract/limits.js';
import { addIntake, readIntake } from '../../store/intake/index.js';
import { latestViewTime, pruneSessions, readSessions, writeSessions } from '../../store/sessions/index.js';
import { addSite, listSites } from '../../store/sites/index.js';
import { DAY } from '../../support/time.js';
import { trailcast } from '../helpers/cli.js';
import { storedSessions } from '../helpers/collector.js';
import { freshDatabase, freshDatabaseUri } from '../helpers/database.js';

const LONG_AGO = Date.UTC(2009, 0, 1);
const visit = (id, time, pages = ['/a']) => ({ id, views: pages.map((page) => ({ page, time })) });
const counts = (robots) => ({
  dropped: new Map([['robot', robots]]),
  parameters: new Map(),
  warnings: new Set(),
});

test('reads back what was written, once, however often it was written', async () => {
  const database = await freshDatabase();
  const whole = {
    id: 'any/id $with.marks',
    source: 'example.org',
    device: 'tablet',
    views: [
      { page: '/a', time: LONG_AGO, title: 'A', engagedMs: 0, prefetches: 2 },
      { page: '/b', time: LONG_AGO + 5, from: '/a', notFound: true, prefetched: true },
    ],
  };
  const ties = visit(
    'ties',
    LONG_AGO + 1,
    Array.from({ length: 50 }, (_, index) => `/p${50 - index}`),
  );
  await writeSessions(database, 'shop', [{ ...whole, views: whole.views.slice(0, 1) }]);
  await writeSessions(database, 'shop', [ties, whole]);
  await writeSessions(database, 'shop', [ties, whole]);
  expect(await storedSessions(database, 'shop')).toEqual([whole, ties]);
  expect(await latestViewTime(database, 'shop')).toBe(LONG_AGO + 5);
  expect(await latestViewTime(database, 'other')).toBeUndefined();
  const inRange = [];
  for await (const { id } of readSessions(database, 'shop', { from: LONG_AGO, to: LONG_AGO + 1 }))
    inRange.push(id);
  expect(inRange).toEqual([whole.id]);
});

test('writes sessions of the greatest size, and counts the views beyond it', async () => {
  const database = await freshDatabase();
  const page = `/${'語'.repeat(LIMITS.pageLength - 1)}`;
  const views = Array.from({ length: LIMITS.viewsPerSession + 1 }, (_, time) => ({ page, from: page, time }));
  const totals = await writeSessions(
    database,
    'shop',
    ['a', 'b', 'c', 'd'].map((id) => ({ id, views })),
  );
  expect(totals).toEqual({ sessions: 4, views: 4000, viewsOverLimit: 4 });
  expect((await storedSessions(database, 'shop')).map((session) => session.views.length)).toEqual(
    Array(4).fill(1000),
  );
});

test('refuses a session in a newer format', async () => {
  const database = await freshDatabase();
  await writeSessions(database, 'shop', [visit('a', 0)]);
  await database.collection('sessions').updateMany({}, { $inc: { format: 1 } });
  await expect(storedSessions(database, 'shop')).rejects.toThrow(/needs a newer Trailcast/);
});

test("counts retention from when a session was stored, by the site's own setting", async () => {
  const database = await freshDatabase();
  for (const site of ['shop', 'other']) await writeSessions(database, site, [visit('old', LONG_AGO)]);
  await addIntake(database, 'shop', counts(2), LONG_AGO);
  await addIntake(database, 'shop', counts(3));
  const site = { name: 'shop', retentionDays: 30 };
  expect(await pruneSessions(database, site, Date.now() + 29 * DAY)).toBe(0);
  expect((await readIntake(database, 'shop')).dropped).toEqual({ robot: 5 });
  expect((await readIntake(database, 'shop', { from: LONG_AGO + DAY })).dropped).toEqual({ robot: 3 });
  expect(await pruneSessions(database, site, Date.now() + 31 * DAY)).toBe(1);
  expect((await readIntake(database, 'shop')).dropped).toEqual({});
  expect(await storedSessions(database, 'other')).toHaveLength(1);
});

test('`erase` removes a session, or a site and nothing else', async () => {
  const env = { MONGODB_URI: freshDatabaseUri() };
  const database = await freshDatabase(env.MONGODB_URI);
  for (const name of ['shop', 'other']) {
    await addSite(database, { name, origins: ['https://example.com'] });
    await writeSessions(database, name, [visit('a', 1), visit('b', 2)]);
    await addIntake(database, name, counts(1));
  }
  const erase = (...args) => trailcast(['erase', '--site', 'shop', ...args], { env });
  expect(await erase()).toMatchObject({ code: 1, stderr: expect.stringContaining('Say what to erase') });
  expect(await erase('--session', 'x')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('no such session'),
  });
  expect((await erase('--session', 'a')).stdout).toBe('Erased 1 session.\n');
  expect((await erase('--all')).stdout).toBe('Erased the site "shop" and its 1 session.\n');
  expect((await listSites(database)).map(({ name }) => name)).toEqual(['other']);
  expect(await storedSessions(database, 'other')).toHaveLength(2);
  for (const collection of await database.collections()) {
    expect(await collection.countDocuments({ site: 'shop' })).toBe(0);
  }
});
