import { join } from 'node:path';
import { expect, test } from 'vitest';
import { QueryEngine } from '../../../analyzer/days/index.js';
import { packDays } from '../../../analyzer/days/packing.js';
import { toViewsCsv } from '../../../collector/files/export.js';
import { importReading } from '../../../collector/files/import/index.js';
import { readFiles } from '../../../collector/files/index.js';
import { restoreBackup, writeBackup } from '../../../store/backup.js';
import { allBlobs } from '../../../store/blobs/index.js';
import { saveRealNames } from '../../../store/page-names/index.js';
import { sessionsOf } from '../../../store/sessions/document.js';
import { eraseSessions, pruneSessions, writeSessions } from '../../../store/sessions/index.js';
import { addSite, getSite } from '../../../store/sites/index.js';
import { seededRandom } from '../../../support/random.js';
import { DAY, HOUR, MINUTE } from '../../../support/time.js';
import { isoDay } from '../../../support/zones.js';
import { openShop, viewOf } from '../../collector/beacons/shop.js';
import { writeFiles } from '../../collector/files/support.js';
import { scratchFolder } from '../../helpers/cli.js';
import { freshDatabase } from '../../helpers/database.js';
import { exportedVisits, plainFigures, plainRows } from '../../plain/traffic.js';
import { randomVisits, SETTINGS } from './visits.js';

/** Asks about all dates, and then about random ones under random filters. */
async function expectPlainCounts(database, site, engines, questions = 4) {
  const visits = await exportedVisits(database, site);
  const random = seededRandom(visits.length);
  const any = (choices) => choices[Math.floor(random() * choices.length)];
  const dimensions = Object.keys(visits[0].names);
  const days = visits.map(({ day }) => day).sort();
  for (let round = 0; round < questions; round++) {
    const [from, to] =
      round === 0 ? [days[0], days.at(-1)] : [any(days), any(days)].sort((a, b) => a.localeCompare(b));
    const filter = { from, to };
    const { names } = any(visits);
    for (const by of [any(dimensions), any(dimensions)].slice(0, round % 3))
      if (names[by].length > 0) filter[by] = any(names[by]);
    const rows = dimensions.map((by) => plainRows(visits, filter, by, 'order'));
    for (const engine of engines) {
      const answer = await engine.traffic(site, {
        filter,
        tables: dimensions.map((by) => ({ by })),
        series: 'day',
      });
      expect(answer).toMatchObject(plainFigures(visits, filter, 'order'));
      expect(answer.tables.map((table) => table.rows)).toMatchObject(rows);
      for (const { name, ...point } of answer.series)
        expect(point).toMatchObject(plainFigures(visits, { ...filter, from: name, to: name }, 'order'));
    }
  }
  return visits;
}

test.each([
  ['Europe/Madrid', '2026-03-28', [24, 23, 24]],
  ['America/New_York', '2025-11-01', [24, 25, 24]],
  ['America/Santiago', '2025-09-06', [24, 23, 24]],
  ['Asia/Kolkata', '2026-01-05', [24, 24, 24]],
])('every figure is a plain count of the export, in %s from %s', async (timeZone, from, hours) => {
  const database = await freshDatabase();
  const site = await addSite(database, { ...SETTINGS, timeZone });
  await writeSessions(database, site.name, randomVisits(from.length + timeZone.length, from));
  const engine = new QueryEngine(database);
  const visits = await expectPlainCounts(database, site, [engine], 12);

  const filter = { from, to: isoDay(Date.parse(from) / DAY + 2) };
  const { series } = await engine.traffic(site, { filter, series: 'hour' });
  const days = [...new Set(series.map(({ name }) => name.slice(0, 10)))];
  expect(days.map((day) => series.filter(({ name }) => name.startsWith(day)).length)).toEqual(hours);
  for (const point of series) {
    expect(Date.parse(point.name)).toBe(point.start);
    expect(point.visits).toBe(
      visits.filter(({ start }) => start >= point.start && start < point.start + HOUR).length,
    );
  }
});

test('the next answer shows every kind of change, in a process that holds the days and in a new one', async () => {
  const shop = await openShop({ settings: { ...SETTINGS, timeZone: 'Europe/Madrid' } });
  const { database } = shop;
  let site = await getSite(database, 'shop');
  const today = Math.floor(Date.now() / DAY);
  const warm = new QueryEngine(database);
  const check = async () => {
    // The second has room for about one day.
    const visits = await expectPlainCounts(database, site, [warm, new QueryEngine(database, 5000)], 2);
    await packDays(database, 'shop');
    return visits.length;
  };
  const sealed = '/docs/:token\u001fseal';
  await writeSessions(database, 'shop', [
    ...randomVisits(1, isoDay(today - 6), 60),
    { id: 'sealed', views: [{ page: sealed, time: (today - 3) * DAY }] },
  ]);
  const before = await check();
  expect((await allBlobs(database, 'shop/days/')).length).toBeGreaterThanOrEqual(4);

  let file = '';
  for await (const chunk of toViewsCsv(randomVisits(2, isoDay(today - 8), 60))) file += chunk;
  await importReading(database, site, await readFiles(writeFiles(file)));
  expect(await check()).toBeGreaterThan(before + 40);

  const midnight = (today - 3) * DAY;
  const late = [
    [viewOf('/cart', { session: 'late', time: midnight + MINUTE }), viewOf('/', { session: 'now' })],
    // This one moves its visit to the day before.
    [viewOf('/', { session: 'late', time: midnight - 3 * HOUR }), viewOf('/cart', { session: 'now' })],
    [viewOf('/cart', { session: 'late', time: midnight + MINUTE, engagedMs: 9000 })],
    [{ session: 's1-7', event: 'purchase', value: 7, time: Date.now() }],
    [{ session: 'early', event: 'add', url: 'https://example.com/', time: midnight - 3 * HOUR }],
    // And this one moves its visit to the day after.
    [viewOf('/tea/black', { session: 'early', time: midnight + 3 * HOUR })],
  ];
  for (const records of late) {
    expect(await shop.send(records)).toBe(204);
    await check();
  }

  await saveRealNames(database, 'shop', [[sealed, '/docs/3f2504e0']]);
  await check();
  site = { ...site, timeZone: 'Pacific/Auckland', goals: ['order=/cart'], sections: ['/docs/*'] };
  const beforeErasure = await check();
  await eraseSessions(database, 'shop', ['late', 'now']);
  expect(await check()).toBe(beforeErasure - 2);
  await sessionsOf(database).updateMany({ _id: /\/s2-/ }, { $set: { stored: 0 } });
  expect(await pruneSessions(database, { name: 'shop', retentionDays: 1 })).toBeGreaterThan(40);
  await check();

  const [backup, copy] = [join(scratchFolder(), 'backup'), await freshDatabase()];
  await writeBackup(database, backup);
  await restoreBackup(copy, backup);
  expect(await allBlobs(copy, '')).toEqual([]);
  await expectPlainCounts(copy, site, [new QueryEngine(copy)], 1);
});
