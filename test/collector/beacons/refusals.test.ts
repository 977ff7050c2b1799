import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { get } from 'node:http';
import { text as readText } from 'node:stream/consumers';
import { runInNewContext } from 'node:vm';
import { expect, test } from 'vitest';
import { SERVED_FROM } from '../../../contract/beacon.js';
import { LIMITS } from '../../../contract/limits.js';
import { toPage } from '../../../contract/page/index.js';
import { addSite, removeSite } from '../../../store/sites/index.js';
import { seededRandom } from '../../../support/random.js';
import { MINUTE } from '../../../support/time.js';
import { startCollector } from '../../helpers/collector.js';
import { beaconOf, openShop, SHOP, viewOf } from './shop.js';

test('refuses bad beacons with a 4xx and a reason, and stores nothing', async () => {
  const shop = await openShop();
  const cases = [
    [404, /no site named "nope"/, beaconOf(viewOf('/a'), { site: 'nope' })],
    [403, /origin/, beaconOf(viewOf('/a')), { Origin: 'https://example.org' }],
    [403, /origin/, beaconOf(viewOf('/a')), { Origin: 'null' }],
    [400, /events.0.session/, beaconOf(viewOf('/a', { session: '$where' }))],
    [400, /events.0.session/, beaconOf(viewOf('/a', { session: { $gt: '' } }))],
    [400, /events.0.view/, beaconOf(viewOf('/a', { view: '__proto__' }))],
    [400, /events.0.view/, beaconOf(viewOf('/a', { view: 'a.b' }))],
    [400, /site/, beaconOf(viewOf('/a'), { site: '__proto__' })],
    [400, /at most 100 events/, beaconOf(Array(101).fill(viewOf('/a')))],
    [400, /not JSON/, ''],
    [400, /body/, '['.repeat(30_000) + ']'.repeat(30_000)],
    [413, /at most 65536 bytes/, beaconOf(viewOf('/a', { title: 'x'.repeat(LIMITS.bodyBytes) }))],
  ];
  for (const [status, reason, body, headers] of cases) {
    const response = await shop.post(body, headers);
    expect([response.status, await response.text()]).toEqual([status, expect.stringMatching(reason)]);
  }
  expect(await shop.documents()).toEqual([]);
  expect(shop.stats().dropped).toEqual({
    'unknown-site': 1,
    'other-origin': 2,
    'bad-beacon': 8,
    'too-large': 1,
  });
});

test('refuses a body of no stated length before it ends', async () => {
  const { url } = await openShop();
  const body = new ReadableStream({
    start: (stream) => stream.enqueue(new Uint8Array(LIMITS.bodyBytes + 1)),
  });
  expect((await fetch(`${url}/beacon`, { method: 'POST', body, duplex: 'half' })).status).toBe(413);
});

test('follows the sites that another process adds and removes', async () => {
  const shop = await openShop();
  const send = async () => (await shop.post(beaconOf(viewOf('/a'), { site: 'new' }))).status;
  expect(await send()).toBe(404);
  await addSite(shop.database, { ...SHOP, name: 'new' });
  await expect.poll(send, { timeout: 10_000 }).toBe(204);
  await removeSite(shop.database, 'new');
  await expect.poll(send, { timeout: 10_000 }).toBe(404);
});

test('serves the tracker compressed and cacheable', async () => {
  const { url } = await openShop();
  const built = readFileSync(new URL('../../../dist/tracker.js', import.meta.url), 'utf8');
  const served = built.replace(SERVED_FROM, `${url.slice('http:'.length)}/tracker.js`);
  for (const [accepted, encoding] of [
    ['gzip, br', 'br'],
    ['gzip, br;q=0', 'gzip'],
    ['identity', null],
  ]) {
    const response = await fetch(`${url}/tracker.js`, { headers: { 'Accept-Encoding': accepted } });
    expect([response.headers.get('Content-Encoding'), await response.text()]).toEqual([encoding, served]);
    expect(response.headers.get('Cache-Control')).toContain('max-age=86400');
    const headers = { 'If-None-Match': response.headers.get('ETag'), 'Cache-Control': 'max-age=0' };
    expect((await fetch(`${url}/tracker.js`, { headers })).status).toBe(304);
  }
});

test('writes its public address into the tracker, and the query as text', async () => {
  const { url } = await startCollector({ options: { publicUrl: 'https://stats.example' } });
  const path = String.raw`/tracker.js?site=shop&exclude=$&\"</script>`;
  const [response] = await once(get(url, { path }), 'response');
  const script = await readText(response);
  expect(script).not.toContain('</script>');
  const [literal] = /"https:\/\/stats\.example(?:\\.|[^"])*"/.exec(script);
  expect(runInNewContext(literal)).toBe(`https://stats.example${path}`);
});

test('a seeded fuzz causes no 5xx and stores nothing malformed', async () => {
  const shop = await openShop();
  const random = seededRandom(4);
  const pick = (items) => items[Math.floor(random() * items.length)];
  const TEXTS =
    String.raw`$where __proto__ constructor toBSON length 0 7 a.b % %00 %E0%A4%A // /.. # #/ ?id= ann@example.org <script> javascript:1 😀`
      .split(' ')
      .concat('', '\0', '\ud800', '\n', 'a'.repeat(3000), 'a.'.repeat(3000) + '@', '%'.repeat(3000));
  const VALUES = [
    ...TEXTS,
    undefined,
    null,
    true,
    -1,
    0,
    0.5,
    1e15,
    1e308,
    [],
    [[]],
    {},
    { $gt: '' },
    { _bsontype: 'Code' },
  ];
  const bodies = Array.from({ length: 4000 }, (_, index) => {
    const event = viewOf('/a', {
      session: `s${index % 50}`,
      view: `v${index}`,
      referrer: 'https://example.com/b',
      title: 'A',
      engagedMs: 5,
      notFound: false,
      prefetches: 1,
    });
    const beacon = beaconOf(event);
    for (let change = 0; change <= index % 3; change++) {
      const owner = random() < 0.1 ? beacon : event;
      const field = pick(Object.keys(owner));
      owner[field] =
        typeof owner[field] === 'string' && random() < 0.5 ? owner[field] + pick(TEXTS) : pick(VALUES);
    }
    const bytes = Buffer.from(JSON.stringify(beacon));
    if (random() < 0.25) bytes[Math.floor(random() * bytes.length)] = random() * 256;
    return random() < 0.05 ? bytes.subarray(0, random() * bytes.length) : bytes;
  });
  const statuses = new Set();
  while (bodies.length > 0) {
    for (const response of await Promise.all(bodies.splice(0, 50).map((body) => shop.post(body)))) {
      statuses.add(response.status);
      await response.text();
    }
  }
  expect(statuses).toEqual(new Set([204, 400, 404]));
  expect(shop.logs).toEqual([]);

  const sessions = await shop.sessions();
  const views = sessions.flatMap((session) => session.views);
  expect(views.length).toBeGreaterThan(400);
  for (const { id } of sessions) expect(id).toMatch(/^[a-z\d][\w-]*$/i);
  for (const { page, from = '/', time, title = '', engagedMs = 0 } of views) {
    expect([toPage(page), toPage(from)]).toEqual([page, from]);
    expect(Number.isInteger(time) && time <= Date.now() + MINUTE).toBe(true);
    expect(title).toMatch(/^[^\p{Cc}\p{Surrogate}]{0,200}$/u);
    expect(page + from + title).not.toContain('ann@example.org');
    expect(Number.isInteger(engagedMs) && engagedMs >= 0 && engagedMs <= 30 * MINUTE).toBe(true);
  }
});
