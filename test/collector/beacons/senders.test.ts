import { expect, onTestFinished, test, vi } from 'vitest';
import { runNightly } from '../../../analyzer/nightly/index.js';
import { senderAt } from '../../../collector/address.js';
import { BeaconIntake } from '../../../collector/beacons/intake.js';
import { SenderLimits } from '../../../collector/beacons/rate.js';
import { noIntake } from '../../../contract/intake.js';
import { LIMITS } from '../../../contract/limits.js';
import { sampleSite } from '../../../demo/sample.js';
import { simulate } from '../../../demo/simulate.js';
import { snapshotOf } from '../../../demo/site.js';
import { addIntake, readIntake } from '../../../store/intake/index.js';
import { readNextPages, readReport } from '../../../store/runs/index.js';
import { getSite } from '../../../store/sites/index.js';
import { saveCrawl } from '../../../store/snapshots/index.js';
import { HOUR, MINUTE } from '../../../support/time.js';
import { freshDatabase } from '../../helpers/database.js';
import { times } from '../files/support.js';
import { openShop, viewOf } from './shop.js';

const from = (network, host = 7) => ({ 'X-Forwarded-For': `198.51.${network}.${host}` });

function stopTheClock() {
  vi.useFakeTimers({ toFake: ['Date'] });
  onTestFinished(() => vi.useRealTimers());
}

test('one network stores at most 15 MB in a minute, and 600 MB in a day', async () => {
  stopTheClock();
  const shop = await openShop({ options: { trustProxy: '1' } });
  const long = `/${'long/'.repeat(190)}`;
  const statuses = [];
  for (let request = 0; request < 300; request++) {
    const events = times(28, (view) =>
      viewOf(long, { session: `s${request}`, view: `v${view}`, referrer: long }),
    );
    statuses.push(await shop.send(events, from(1, request % 200)));
  }
  const stored = JSON.stringify(await shop.documents()).length;
  expect(stored).toSatisfy((bytes) => bytes > 14e6 && bytes < 15.5e6);
  expect([statuses.at(-1), await shop.send(viewOf('/a'), from(2))]).toEqual([429, 204]);

  const limits = new SenderLimits(LIMITS.recordsPerMinutePerAddress);
  const minutes = times(100, (minute) => limits.allowsBytes(senderAt('198.51.100.7'), 15e6, minute * MINUTE));
  expect(minutes.indexOf(false)).toBe(40);
});

test('one network adds at most 5,000 new pages in an hour, and may still open known ones', async () => {
  stopTheClock();
  const shop = await openShop({ options: { trustProxy: '1' } });
  await shop.send(viewOf('/known'), from(2));
  for (let request = 0; request < 60; request++)
    await shop.send(
      times(100, (view) =>
        viewOf(`/made-up/${request}/${view}`, { session: `s${request}`, view: `v${view}` }),
      ),
      from(1),
    );
  await shop.send(viewOf('/known', { session: 'late' }), from(1));
  const pages = (await shop.pages()).flat();
  // A few new pages pass for known ones.
  expect(pages.length).toSatisfy((count) => count >= 5002 && count < 5020);
  expect(pages.filter((page) => page === '/known')).toHaveLength(2);
  expect((await shop.intake()).dropped).toEqual({ 'too-many-pages': 6002 - pages.length });
});

test("new parameter names do not grow a day's counts without end", async () => {
  const database = await freshDatabase();
  for (let round = 0; round < 10; round++) {
    const counts = noIntake();
    counts.dropped.add('robot');
    counts.parameters.addAll([['plant', 50], ...times(99, (index) => [[`p${round}x${index}`, 2]])]);
    await addIntake(database, 'shop', counts, 0);
  }
  expect(Object.keys((await database.collection('intake').findOne()).parameters)).toHaveLength(200);
  expect(await readIntake(database, 'shop')).toMatchObject({
    dropped: { robot: 10 },
    droppedParameters: [{ name: 'plant', views: 500 }],
  });
});

test("one site's counts are stored although another's cannot be", async () => {
  const database = await freshDatabase();
  await database.command({ collMod: 'intake', validator: { site: { $ne: 'full' } } });
  const intake = new BeaconIntake(database);
  for (const site of ['full', 'shop']) intake.drop(site, 'robot');
  await expect(intake.flush()).rejects.toThrow('validation');
  expect((await readIntake(database, 'shop')).dropped).toEqual({ robot: 1 });
});

test('fifty requests from one address bend neither the report nor the public answers', async () => {
  const sample = sampleSite();
  const shop = await openShop({ options: { trustProxy: '1' } });
  const { database } = shop;
  const snapshot = snapshotOf(sample);
  snapshot.pages.push({ url: '/unvisited', title: 'Unvisited', text: '', links: [] });
  await saveCrawl(database, 'shop', { snapshot, memory: [] });
  const real = [...simulate(sample, { sessions: 800, days: 6, end: Date.now() })];
  for (const [index, { id, views }] of real.entries()) {
    const events = views.map(({ page, time, notFound }, view) => ({
      session: id,
      view: `v${view}`,
      time,
      url: page,
      notFound,
    }));
    expect(await shop.send(events, from(index % 40))).toBe(204);
  }

  for (let request = 0; request < 50; request++) {
    const events = times(33, (visit) =>
      [{ url: '/' }, { url: '/unvisited', title: 'Buy pills' }, { url: '/buy-pills', notFound: true }].map(
        (view, step) => ({
          ...view,
          session: `x${request}-${visit}`,
          view: `v${step}`,
          time: Date.now() - visit * 4 * HOUR + step,
        }),
      ),
    );
    expect(await shop.send(events, from(200))).toBe(204);
  }
  const { id } = await runNightly(database, await getSite(database, 'shop'), { crawl: false, workers: 1 });
  const [report, nextPages] = [await readReport(database, id), await readNextPages(database, id)];
  expect(report.data.sessions).toBe(real.filter(({ views }) => views.some((view) => !view.notFound)).length);
  expect(report.data.warnings[0]).toMatch(/^1,650 visits were set aside, because a single network/);
  expect(JSON.stringify(report)).not.toMatch(/pills/i);
  expect(nextPages['/'].length).toBeGreaterThan(0);
  expect(JSON.stringify(nextPages)).not.toContain('unvisited');
});
