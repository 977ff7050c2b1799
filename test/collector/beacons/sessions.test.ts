import { expect, onTestFinished, test, vi } from 'vitest';
import { LIMITS } from '../../../contract/limits.js';
import { eraseSessions } from '../../../store/sessions/index.js';
import { seededRandom, shuffle } from '../../../support/random.js';
import { DAY, MINUTE } from '../../../support/time.js';
import { beaconOf, openShop, viewOf } from './shop.js';

/** Stops the collector's clock at the given time. */
function setClock(now) {
  vi.useFakeTimers({ toFake: ['Date'], now });
  onTestFinished(() => vi.useRealTimers());
}

test('makes the same session of beacons that are repeated, reordered, and racing on two collectors', async () => {
  const now = Date.now();
  setClock(now);
  const one = await openShop();
  const two = await openShop({ database: one.database });
  const entered = [
    viewOf('/a', { time: now - 9000, referrer: 'https://duckduckgo.com/', title: 'A' }),
    viewOf('/b', { time: now - 5000, referrer: 'https://example.com/a' }),
    viewOf('/c', { time: now - 2000, referrer: 'https://bank.example/' }),
  ];
  const events = [...entered, ...[0, 700, 4000].map((engagedMs) => ({ ...entered[0], engagedMs }))];
  for (let seed = 0; seed < 20; seed++) {
    const copies = shuffle([...events, ...events], seededRandom(seed)).map((event) => ({
      ...event,
      session: `s${seed}`,
    }));
    if (seed % 2) await Promise.all(copies.map((event, index) => [one, two][index % 2].send(event)));
    else if (seed % 4) await one.send(copies);
    else for (const event of copies) await one.send(event);
  }
  const expected = {
    id: expect.any(String),
    source: 'duckduckgo.com',
    device: 'desktop',
    browser: 'Chrome',
    system: expect.any(String),
    sender: { network: '127.0.0.0', time: now },
    views: [
      { page: '/a', time: now - 9000, title: 'A', engagedMs: 4000 },
      { page: '/b', time: now - 5000, from: '/a' },
      { page: '/c', time: now - 2000 },
    ],
  };
  expect(await one.sessions()).toEqual(Array(20).fill(expected));
});

test.each([-14, 14])(
  'uses its own time, and keeps the order, where the clock is %i days out',
  async (days) => {
    const shop = await openShop();
    const started = Date.now();
    const clock = started + days * DAY;
    await shop.post(beaconOf(viewOf('/second', { time: clock - 1 }), { sentAt: clock }));
    await shop.post(beaconOf(viewOf('/third', { time: clock }), { sentAt: clock }));
    await shop.post(beaconOf(viewOf('/first', { time: clock - MINUTE }), { sentAt: clock }));
    const [{ views }] = await shop.sessions();
    expect(views.map(({ page, time }) => [page, time - views[2].time])).toEqual([
      ['/first', -MINUTE],
      ['/second', -1],
      ['/third', 0],
    ]);
    expect(views[2].time).toBeGreaterThanOrEqual(started);
    expect(views[2].time).toBeLessThanOrEqual(Date.now());
  },
);

test('puts no view far in the future where the clock jumps within a session', async () => {
  const shop = await openShop();
  await shop.send(viewOf('/a'));
  await shop.post(beaconOf(viewOf('/b', { time: 8e15 }), { sentAt: 8e15 }));
  expect((await shop.sessions())[0].views[1].time).toBeLessThanOrEqual(Date.now() + MINUTE);
});

test('stores a view of a session that was erased while it went on', async () => {
  const shop = await openShop();
  await shop.send(viewOf('/a'));
  await eraseSessions(shop.database, 'shop', ['one']);
  expect(await shop.send(viewOf('/b'))).toBe(204);
  expect(await shop.pages()).toEqual([['/b']]);
});

test('holds a session to its limit of views, and counts the rest', async () => {
  const shop = await openShop();
  const views = Array.from({ length: LIMITS.viewsPerSession }, (_, index) => viewOf(`/p${index}`));
  while (views.length > 0) await shop.send(views.splice(0, LIMITS.recordsPerBeacon));
  expect(await shop.send([viewOf('/over'), viewOf('/a', { session: 'two' })])).toBe(204);
  expect((await shop.pages()).map((pages) => pages.length)).toEqual([LIMITS.viewsPerSession, 1]);
  expect((await shop.intake()).dropped).toEqual({ 'session-too-long': 1 });
});

test('joins visits without a session id over midnight and over collectors, until they are idle', async () => {
  const midnight = (Math.floor(Date.now() / DAY) + 2) * DAY;
  const options = { trustProxy: '1' };
  setClock(midnight - 10 * MINUTE);
  const first = await openShop({ options });
  const visit = async (minutes, path, address = '198.51.100.7') => {
    vi.setSystemTime(midnight + minutes * MINUTE);
    const collector = await openShop({ database: first.database, options });
    await collector.send(viewOf(path, { session: undefined }), { 'X-Forwarded-For': address });
  };
  await visit(-10, '/a');
  await visit(-9, '/neighbour', '198.51.100.8');
  await visit(15, '/b');
  await visit(44, '/c');
  await visit(75, '/d');
  expect(await first.pages()).toEqual([['/a', '/b', '/c'], ['/neighbour'], ['/d']]);
});
