import { expect, test } from 'vitest';
import { LIMITS } from '../../../contract/limits.js';
import { pruneSessions } from '../../../store/sessions/index.js';
import { isInOtherSessions } from '../../../store/sessions/search.js';
import { DAY, MINUTE, SECOND } from '../../../support/time.js';
import { times } from '../files/support.js';
import { beaconOf, openShop, SHOP, viewOf } from './shop.js';

const BROWSER = { Origin: SHOP.origins[0], 'X-Forwarded-For': '198.51.100.7' };
const SERVER = { 'User-Agent': 'curl/8.5.0', 'X-Forwarded-For': '203.0.113.9' };
const BEHIND_PROXY = { options: { trustProxy: '1' } };

const eventOf = (more) => ({ session: 'one', time: Date.now(), ...more });

test.each(['before', 'after'])(
  "a server's event that arrives %s the views leaves the visit as it is",
  async (order) => {
    const shop = await openShop(BEHIND_PROXY);
    const now = Date.now();
    const slow = now - 14 * DAY;
    const purchase = { event: 'purchase', id: 17 };
    const sends = [
      () => shop.send(eventOf({ ...purchase, value: '49.50', time: now - 10 * MINUTE }), SERVER),
      () =>
        shop.post(
          beaconOf(
            [
              eventOf({ ...purchase, time: slow - 500 }),
              eventOf({ event: 'zoom', key: 'k', url: '/cart', time: slow - 999 }),
              viewOf('/cart', { time: slow - SECOND, tags: 'gclid=1&utm_campaign=beds' }),
            ],
            { sentAt: slow },
          ),
          BROWSER,
        ),
    ];
    if (order === 'after') sends.reverse();
    for (const send of [...sends, ...sends]) await send();

    const [{ views, events, ...session }, ...others] = await shop.sessions();
    expect(others).toEqual([]);
    expect(session).toMatchObject({
      device: 'desktop',
      source: 'google.com',
      medium: 'cpc',
      campaign: 'beds',
    });
    expect(session.sender.network).toMatch(/^198\.51\.100/);
    expect(views).toEqual([
      { page: '/cart', time: expect.toSatisfy((time) => Math.abs(time - now) < MINUTE) },
    ]);
    expect(events).toEqual([
      { name: 'purchase', id: '17', value: 49.5, time: expect.toSatisfy((time) => time < now - 9 * MINUTE) },
      { name: 'zoom', page: '/cart', time: views[0].time + 1 },
    ]);
  },
);

test('views and events that race on two collectors make one session', async () => {
  const one = await openShop();
  const two = await openShop({ database: one.database });
  await Promise.all(
    times(40, (n) => [
      one.send(eventOf({ session: `s${n}`, event: 'a' }), SERVER),
      two.send(eventOf({ session: `s${n}`, event: 'b' }), SERVER),
      [one, two][n % 2].send(viewOf('/a', { session: `s${n}` })),
    ]),
  );
  const shapes = (await one.sessions()).map(({ views, events, device }) => [
    views[0].page,
    events.length,
    device,
  ]);
  expect(shapes).toEqual(Array.from({ length: 40 }, () => ['/a', 2, 'desktop']));
});

test('a visit with only events is read, searched and pruned like any other', async () => {
  const shop = await openShop();
  await shop.send(eventOf({ event: 'purchase', value: 0 }), SERVER);
  expect(await shop.sessions()).toMatchObject([
    { views: [{ page: '/:unknown', implied: true }], events: [{ name: 'purchase', value: 0 }] },
  ]);
  expect(await isInOtherSessions(shop.database, 'shop', [], 'purchase')).toBe(true);
  expect(await isInOtherSessions(shop.database, 'shop', [], 'signup')).toBe(false);
  expect(await pruneSessions(shop.database, { name: 'shop', retentionDays: 1 }, Date.now() + 2 * DAY)).toBe(
    1,
  );
});

test('keeps of links and forms only where they lead, and obeys exclusions', async () => {
  const shop = await openShop({ settings: { excludePaths: ['/admin/*'] } });
  const records = [
    { link: 'https://example.com/files/prices.pdf?user=SECRET' },
    { link: 'https://cdn.example/SECRET/app.zip' },
    { link: 'https://www.other.example/SECRET' },
    { link: 'https://example.com/v1.2' },
    { link: 'https://example.com/admin/pay.pdf' },
    { form: '../search?id=SECRET' },
    { form: 'contact' },
    { event: 'open', url: '/share/3f2504e0-4f89-11d3-9a0c-0305e82c3301' },
    { event: 'hidden', url: '/admin/users' },
    { event: 'odd', value: { amount: 1 }, id: null },
    { event: 'huge', value: 1e13 },
    { event: 5 },
  ];
  const start = Date.now() - SECOND;
  await shop.send(
    records.map((more, n) => eventOf({ url: '/a/b', time: start + n, ...more })),
    BROWSER,
  );
  await shop.send(eventOf({ event: 'robot' }), { ...BROWSER, 'User-Agent': 'Googlebot/2.1' });
  const [{ events }] = await shop.sessions();
  expect(events.map(({ name, page, detail, value }) => [name, detail ?? value ?? page])).toEqual([
    ['download', '/files/prices.pdf'],
    ['download', 'cdn.example'],
    ['outbound', 'other.example'],
    ['form-submit', '/search'],
    ['form-submit', 'contact'],
    ['open', '/share/:token'],
    ['odd', '/a/b'],
    ['huge', '/a/b'],
  ]);
  expect(JSON.stringify(await shop.documents())).not.toMatch(/SECRET|3f2504e0/);
  expect((await shop.intake()).dropped).toEqual({ 'excluded-path': 2, 'unnamed-event': 1, robot: 1 });
});

test("bounds a session's events, apart from its views, and a network's new names", async () => {
  const shop = await openShop(BEHIND_PROXY);
  const batch = (make) => times(LIMITS.recordsPerBeacon, (n) => eventOf(make(n)));
  for (let sent = 0; sent <= LIMITS.eventsPerSession; sent += LIMITS.recordsPerBeacon)
    await shop.send(
      batch((n) => ({ event: 'tick', id: sent + n })),
      SERVER,
    );
  await shop.send(viewOf('/a'));
  for (const round of 'ab')
    await shop.send(
      batch((n) => ({ session: 'two', event: `${round} ${n}` })),
      BROWSER,
    );
  const sessions = Object.fromEntries((await shop.sessions()).map((session) => [session.id, session]));
  expect(sessions.one.views).toMatchObject([{ page: '/a' }]);
  expect(sessions.one.events).toHaveLength(LIMITS.eventsPerSession);
  const { dropped } = await shop.intake();
  expect(dropped['session-too-long']).toBe(LIMITS.recordsPerBeacon);
  // A few new names pass for known ones.
  expect(dropped['too-many-names']).toSatisfy((count) => count > 95 && count <= 100);
});
