import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { expect, onTestFinished, test } from 'vitest';
import { LIMITS } from '../../../contract/limits.js';
import { addSite } from '../../../store/sites/index.js';
import { freshDatabase, freshDatabaseUri } from '../../helpers/database.js';
import { beaconOf, openShop, SHOP, viewOf } from './shop.js';

const PATIENCE = { timeout: 40_000 };

/** A shop whose link to MongoDB can be made to stall, or be cut. */
async function shopOnFaultyLink() {
  const uri = new URL(freshDatabaseUri());
  const links = new Set();
  let state = 'up';
  const proxy = createServer((near) => {
    if (state === 'cut') return near.destroy();
    const far = connect(decodeURIComponent(uri.hostname));
    const link = { near, far };
    links.add(link);
    for (const end of [near, far]) {
      end.on('error', () => {}).on('close', () => (links.delete(link), near.destroy(), far.destroy()));
    }
    near.on('data', (bytes) => far.write(bytes));
    far.pipe(near);
    if (state === 'stalled') near.pause();
  }).listen(0, '127.0.0.1');
  await once(proxy, 'listening');
  onTestFinished(() => void proxy.close());
  const database = await freshDatabase(`mongodb://127.0.0.1:${proxy.address().port}${uri.pathname}`);
  await addSite(database, SHOP);
  const shop = await openShop({ database });
  await shop.send(viewOf('/before'));
  const setLink = (next) => {
    state = next;
    for (const { near } of links) near[{ up: 'resume', stalled: 'pause', cut: 'destroy' }[state]]();
  };
  return { ...shop, setLink, health: async () => (await fetch(`${shop.url}/healthz`)).status };
}

test.each(['stalled', 'cut'])(
  'answers 503 while MongoDB is %s, and then recovers by itself',
  async (fault) => {
    const shop = await shopOnFaultyLink();
    expect(await shop.health()).toBe(200);
    shop.setLink(fault);
    const view = viewOf('/during');
    const [response, health] = await Promise.all([shop.post(beaconOf(view)), shop.health()]);
    expect([response.status, response.headers.get('Retry-After'), health]).toEqual([503, '5', 503]);
    expect((await fetch(`${shop.url}/tracker.js`)).status).toBe(200);
    shop.setLink('up');
    await expect.poll(() => shop.send(view), PATIENCE).toBe(204);
    expect(await shop.health()).toBe(200);
    expect(await shop.pages()).toEqual([['/before', '/during']]);
    expect(shop.logs).toEqual([expect.stringContaining('503')]);
  },
);

test('bounds the events that wait for MongoDB', async () => {
  const shop = await shopOnFaultyLink();
  shop.setLink('stalled');
  const events = Array.from({ length: LIMITS.recordsPerBeacon }, (_, index) => viewOf(`/p${index}`));
  const sends = Array.from({ length: LIMITS.queuedRecords / events.length + 5 }, () => shop.send(events));
  expect(await Promise.race(sends)).toBe(503);
  expect(shop.stats().queued).toBeLessThanOrEqual(LIMITS.queuedRecords);
  shop.setLink('up');
  await Promise.all(sends);
  expect(shop.stats().queued).toBe(0);
});

test('drains: stores what it has taken, and takes no more', async () => {
  const shop = await shopOnFaultyLink();
  shop.setLink('stalled');
  const taken = shop.send(viewOf('/taken'));
  await expect.poll(() => shop.stats().queued, PATIENCE).toBe(1);
  const drained = shop.drain();
  expect([await shop.send(viewOf('/late')), await shop.health()]).toEqual([503, 503]);
  shop.setLink('up');
  await drained;
  expect(await shop.pages()).toEqual([['/before', '/taken']]);
  expect(await taken).toBe(204);
});
