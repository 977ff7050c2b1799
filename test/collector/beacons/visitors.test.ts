import { expect, onTestFinished, test, vi } from 'vitest';
import { senderAt } from '../../../collector/address.js';
import { parseTrust } from '../../../collector/beacons/address.js';
import { SenderLimits } from '../../../collector/beacons/rate.js';
import { LIMITS } from '../../../contract/limits.js';
import { DAY, MINUTE, SECOND } from '../../../support/time.js';
import { DESKTOP_USER_AGENT } from '../../helpers/browser.js';
import { openShop, viewOf } from './shop.js';

const via = (chain) => ({ 'X-Forwarded-For': chain });

test.each([
  [undefined, '192.0.2.1', '127.0.0.0'],
  ['1', '192.0.2.1, 198.51.100.7', '198.51.100.0'],
  ['2', '192.0.2.1, 198.51.100.7, 10.0.0.2', '198.51.100.0'],
  ['loopback, 10.0.0.0/8', '192.0.2.1, 198.51.100.7:4711, 10.1.1.1:80, 10.0.0.2', '198.51.100.0'],
  ['10.0.0.0/8', '192.0.2.1', '127.0.0.0'],
  ['1', '[2001:db8:1:2:3:4:5:6]:443', '2001:db8:1::'],
  ['1', '::ffff:198.51.100.7', '198.51.100.0'],
  ['1', 'ann@example.org', null],
])('trusting %s, masks the chain %s to %s', async (trustProxy, chain, masked) => {
  const shop = await openShop({ options: { trustProxy } });
  await shop.send(viewOf('/a'), via(chain));
  expect((await shop.documents())[0].client).toEqual(['desktop', 'Chrome', 'Linux', masked]);
});

test('explains a list of proxies that it cannot read', () => {
  expect(() => parseTrust('yes')).toThrow(/give a number of hops/);
});

test.each([
  [undefined, [expect.stringContaining('--trust-proxy')]],
  ['loopback', []],
])('notices a proxy that hides every visitor (trusting %s)', async (trustProxy, warnings) => {
  const shop = await openShop({ options: { trustProxy } });
  for (let visitor = 0; visitor < 60; visitor++) {
    await shop.send(viewOf('/a', { session: `s${visitor}` }), via(`198.51.100.${visitor}`));
  }
  expect((await shop.intake()).warnings).toEqual(warnings);
});

test('accounts for every event: stored, or dropped for a named reason', async () => {
  const shop = await openShop({ settings: { excludePaths: ['/admin/*'] } });
  for (const agent of [
    'Mozilla/5.0 (compatible; Googlebot/2.1; +http://www.google.com/bot.html)',
    'curl/8.5.0',
    DESKTOP_USER_AGENT.replace('Chrome', 'HeadlessChrome'),
    '',
  ]) {
    expect(await shop.send(viewOf('/robot'), { 'User-Agent': agent })).toBe(204);
  }
  await shop.send([
    viewOf('/a'),
    viewOf('/admin/x'),
    viewOf('/old', { time: Date.now() - 8 * DAY }),
    viewOf('/x', { url: 'https://example.org/' }),
  ]);
  expect(await shop.pages()).toEqual([['/a']]);
  const dropped = {
    robot: 2,
    'headless-browser': 1,
    'no-user-agent': 1,
    'excluded-path': 1,
    'too-late': 1,
    'other-site': 1,
  };
  expect((await shop.intake()).dropped).toEqual(dropped);
  expect(shop.stats()).toEqual({ stored: 1, dropped, queued: 0 });
});

test('names a dropped parameter in which many views differ, unless they are arrivals', async () => {
  const shop = await openShop();
  await shop.send(
    Array.from({ length: 25 }, (_, index) => viewOf(`/show?plant.no=${index}&utm_id=${index}`)),
  );
  await shop.send(Array.from({ length: 25 }, (_, index) => viewOf(`/offer?sub=${index}&gclid=${index}`)));
  expect((await shop.intake()).droppedParameters).toEqual([{ name: 'plant.no', views: 25 }]);
});

test('stores and logs no mail address, token or raw address', async () => {
  const shop = await openShop({ options: { trustProxy: '1' } });
  const token = 'Zk3pQ9xVb7LmW2cRt8YhN4sD';
  for (const session of ['one', undefined]) {
    const events = ['ann@example.org', 'ann%40example.org', token].flatMap((secret, index) => [
      viewOf(`/u/${secret}?id=${secret}&x=${secret}&utm_source=${secret}&${secret}=1#/${secret}`, {
        session,
        view: `own${index}`,
        title: `Hello ${secret}`,
        referrer: `https://example.com/${secret}?id=${secret}`,
      }),
      viewOf('/a', { session, view: `other${index}`, referrer: `https://${secret}@mail.example/${secret}` }),
    ]);
    await shop.send(events, via('198.51.100.77'));
  }
  await shop.drain();
  const collections = await shop.database.collections();
  const everything = JSON.stringify([
    shop.logs,
    await Promise.all(collections.map((each) => each.find().toArray())),
  ]);
  expect(everything).toContain('/u/:token?id=:token#/:token');
  expect(everything).not.toMatch(new RegExp(`ann(@|%40)|${token}|100\\.77`, 'i'));
});

test('limits the rate of one address, and of no other, for a minute', async () => {
  vi.useFakeTimers({ toFake: ['Date'] });
  onTestFinished(() => vi.useRealTimers());
  const shop = await openShop({ options: { trustProxy: '1', rateLimit: 3 } });
  const from = (address) => shop.send([viewOf('/a'), viewOf('/b')], via(address));
  expect([await from('2001:db8::1'), await from('2001:db8::2'), await from('198.51.100.7')]).toEqual([
    204, 429, 204,
  ]);
  vi.setSystemTime(Date.now() + MINUTE);
  expect(await from('2001:db8::1')).toBe(204);
  expect((await shop.intake()).dropped).toEqual({ 'rate-limit': 2 });
});

test('lets an office of 500 people open a page every two seconds', () => {
  const limit = new SenderLimits(LIMITS.recordsPerMinutePerAddress);
  const office = senderAt('198.51.100.7');
  let refused = 0;
  for (let time = 0; time < 3 * MINUTE; time += 2 * SECOND) {
    for (let person = 0; person < 500; person++)
      if (!limit.allowsRecords(office, 2, time) || !limit.allowsBytes(office, 2 * 300, time)) refused++;
  }
  expect(refused).toBe(0);
});
