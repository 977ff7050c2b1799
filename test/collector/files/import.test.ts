import { gzipSync } from 'node:zlib';
import { expect, it } from 'vitest';
import { describe } from '../../../analyzer/crawl/http.js';
import { toViewsCsv } from '../../../collector/files/export.js';
import { importReading } from '../../../collector/files/import/index.js';
import { readFiles } from '../../../collector/files/index.js';
import { readIntake } from '../../../store/intake/index.js';
import { sessionsOf, toDocument } from '../../../store/sessions/document.js';
import { readSessions, writeSessions } from '../../../store/sessions/index.js';
import { addSite, getSite } from '../../../store/sites/index.js';
import { seededRandom, shuffle } from '../../../support/random.js';
import { DAY } from '../../../support/time.js';
import { trailcast } from '../../helpers/cli.js';
import { freshDatabase, freshDatabaseUri } from '../../helpers/database.js';
import {
  byStart,
  expectEveryLineCounted,
  line,
  NOON,
  pagesOf,
  readFilesAt,
  times,
  writeFiles,
} from './support.js';

const ORIGINS = ['https://example.com', 'https://shop.example.com'];

async function newSite(database, name) {
  await addSite(database, { name, origins: ORIGINS });
  return {
    async import(...contents) {
      const { lineCounts } = await importReading(
        database,
        await getSite(database, name),
        await readFiles(writeFiles(...contents)),
      );
      expectEveryLineCounted(lineCounts);
      const { views, sessions, dropped } = lineCounts;
      return { views, sessions, dropped: dropped.toRecord() };
    },
    async sessions() {
      const sessions = [];
      for await (const session of readSessions(database, name)) sessions.push(session);
      return byStart(sessions);
    },
  };
}

/** Each site has pseudonyms of its own. */
const withoutIds = (sessions) =>
  sessions.map((session) => JSON.stringify({ ...session, id: undefined })).sort();

function busyLog(count) {
  const random = seededRandom(3);
  const below = (limit) => Math.floor(random() * limit);
  const referrers = ['https://example.com/p1', 'https://news.example/'];
  return times(count, (index) =>
    line(index * Math.ceil(90_000 / count), `/p${below(40)}`, {
      ip: `10.0.${below(count / 4000)}.${below(60)}`,
      referrer: referrers[below(2)],
    }),
  );
}

it('counts only new lines when a log comes again, or has grown', async () => {
  const database = await freshDatabase();
  const site = await newSite(database, 'shop');
  const lines = [line(0, '/a'), line(0, '/a'), line(1, '/a.css'), line(9, '/b'), line(5000, '/c')];
  expect(await site.import(lines.slice(0, 3))).toMatchObject({ views: 2, sessions: 1 });
  expect(await site.import(lines.slice(0, 3))).toMatchObject({
    views: 0,
    sessions: 0,
    dropped: { 'already-imported': 2 },
  });
  expect(await site.import(lines)).toMatchObject({
    views: 2,
    sessions: 2,
    dropped: { 'already-imported': 2 },
  });
  expect(pagesOf(await site.sessions())).toEqual([['/a', '/a', '/b'], ['/c']]);
  expect((await readIntake(database, 'shop')).dropped).toEqual({ asset: 1 });
  expect(JSON.stringify(await sessionsOf(database).find().toArray())).not.toContain('192.0.2');
});

it('gives the same sessions for rotated files imported one by one, in any order, as for one file', async () => {
  const database = await freshDatabase();
  const [whole, pieces] = [await newSite(database, 'whole'), await newSite(database, 'pieces')];
  const lines = busyLog(3000);
  await whole.import(lines);
  for (const start of shuffle([0, 500, 1000, 1500, 2000, 2500], seededRandom(1)))
    await pieces.import(lines.slice(start, start + 500));
  expect(withoutIds(await pieces.sessions())).toEqual(withoutIds(await whole.sessions()));
});

it('joins a table’s session across imports by its id', async () => {
  const site = await newSite(await freshDatabase(), 'shop');
  await site.import(['session,time,url', 's,2026-03-14 12:05,/z', 's,2026-03-14 12:05,/b']);
  await site.import(['session,time,url', 's,2026-03-14 12:00,/a']);
  expect(pagesOf(await site.sessions())).toEqual([['/a', '/z', '/b']]);
});

it('takes back a session that the grown log shows to be a robot’s', async () => {
  const site = await newSite(await freshDatabase(), 'shop');
  const lines = times(12, (index) => line(index * 60, '/'));
  expect(await site.import(lines.slice(0, 3))).toMatchObject({ views: 3 });
  await site.import(lines);
  expect(await site.sessions()).toEqual([]);
});

it('counts no view twice where the tracker was there too', async () => {
  const database = await freshDatabase();
  const site = await newSite(database, 'shop');
  const views = [0, 1500, 3000].map((seconds) => ({
    page: `/t${seconds}`,
    time: NOON + seconds * 1000 + 400,
  }));
  await sessionsOf(database).insertOne(toDocument('shop', { id: 'tracked', views }, undefined));
  const lineCounts = await site.import([
    line(-DAY / 1000, '/before'),
    line(0, '/t0'),
    line(1500, '/t1500'),
    line(3000, '/t3000'),
  ]);
  expect(lineCounts.dropped).toEqual({ 'already-covered': 3 });
  expect(pagesOf(await site.sessions())).toEqual([['/before'], ['/t0', '/t1500', '/t3000']]);
});

it('saves the parameters that it learned, once', async () => {
  const database = await freshDatabase();
  const site = await newSite(database, 'shop');
  const lines = times(20, (index) => line(index, `/book?nr=${index % 5}`, { ip: `10.0.0.${index}` }));
  await site.import(lines);
  await site.import(lines);
  expect((await getSite(database, 'shop')).keepParameters).toEqual(['/book?nr']);
});

it('ends with the same data when it is interrupted and run again', async () => {
  const database = await freshDatabase();
  const [unbroken, broken] = [await newSite(database, 'unbroken'), await newSite(database, 'broken')];
  const lines = busyLog(20_000);
  const { sessions } = await unbroken.import(lines);
  let batches = 0;
  const interrupt = () => {
    if (++batches === 3) throw new Error('interrupted');
  };
  const reading = await readFiles(writeFiles(lines));
  await expect(
    importReading(database, await getSite(database, 'broken'), reading, { onProgress: interrupt }),
  ).rejects.toThrow('interrupted');
  expect((await broken.sessions()).length).toSatisfy((count) => count > 0 && count < sessions);
  await broken.import(lines);
  expect(withoutIds(await broken.sessions())).toEqual(withoutIds(await unbroken.sessions()));
});

it('tidies up a session that an interruption left beside its successor', async () => {
  const database = await freshDatabase();
  const site = await newSite(database, 'shop');
  await site.import([line(60, '/b')]);
  const superseded = await sessionsOf(database).findOne();
  await site.import([line(0, '/a')]);
  await sessionsOf(database).insertOne(superseded);
  await site.import([line(0, '/a')]);
  expect(pagesOf(await site.sessions())).toEqual([['/a', '/b']]);
});

it('exports sessions that import back the same, with formulas as text', async () => {
  const env = { MONGODB_URI: freshDatabaseUri() };
  const database = await freshDatabase(env.MONGODB_URI);
  const [source, copy] = [await newSite(database, 'source'), await newSite(database, 'copy')];
  await source.import(busyLog(200));
  const views = [
    { page: '/z, "é"?colour=red', time: NOON + 5 * DAY + 1, title: '=1+1', engagedMs: 0, prefetches: 2 },
    {
      page: '//shop.example.com/cart',
      time: NOON + 5 * DAY + 1,
      from: '/z, "é"?colour=red',
      title: "'=2",
      prefetched: true,
    },
    { page: '/#/gone', time: NOON + 6 * DAY, notFound: true, title: 'null', engagedMs: 1234 },
  ];
  await writeSessions(database, 'source', [{ id: '-x', views, source: '@news & more', device: 'tablet' }]);

  const { stdout: csv } = await trailcast(['export', 'views', '--site', 'source'], { env });
  expect(csv).toMatch(/^session,time,url,/);
  expect(csv).not.toMatch(/(^|,)[=@-]/m);
  const { stdout } = await trailcast(['import', '-', '--site', 'copy', '--json'], {
    env,
    input: gzipSync(csv),
  });
  expect(JSON.parse(stdout)).toMatchObject({ lines: 204, views: 202 });
  expect(await copy.sessions()).toEqual(await source.sessions());
  expect(await source.import(csv)).toMatchObject({ views: 0 });

  const lastDays = await trailcast(
    ['export', 'views', '--site', 'source', '--from', '2026-03-19', '--to', '2026-03-19'],
    { env },
  );
  expect(lastDays.stdout.trim().split('\n')).toHaveLength(4);
});

it('needs no database for a dry run, and a site for anything else', async () => {
  const [log] = writeFiles([line(0, '/a'), line(1, '/a.css')]);
  const { stdout } = await trailcast(['import', log, '--dry-run', '--json'], {
    env: { MONGODB_URI: 'no address' },
  });
  expect(JSON.parse(stdout)).toMatchObject({ lines: 2, views: 1, sessions: 1, dropped: { asset: 1 } });
  expect(await trailcast(['import', log])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('--site NAME'),
  });
});

describe('coverage', () => {
  /** A view every 20 seconds for 6 hours, each a visit of its own. */
  const requests = times(1080, (index) => ({
    seconds: 20 * index,
    page: `/p${index % 9}`,
    ip: `10.0.${index % 200}.1`,
  }));
  const log = requests.map(({ seconds, page, ip }) => line(seconds, page, { ip }));

  async function afterTracking(sessions) {
    const database = await freshDatabase();
    const site = await newSite(database, 'shop');
    const documents = sessions.map(({ network, ...session }) => ({
      ...toDocument('shop', session, undefined),
      client: ['desktop', null, null, network],
    }));
    await sessionsOf(database).insertMany(documents);
    return site;
  }
  const tracked = (some, networkOf = ({ ip }) => ip, lag = 1500) =>
    some.map((request) => ({
      id: `t${request.seconds}`,
      network: networkOf(request),
      views: [{ page: request.page, time: NOON + 1000 * request.seconds + lag }],
    }));

  it('is not claimed by one sender, whatever its views span', async () => {
    const views = times(400, (index) => ({ page: '/mine', time: NOON + index * 60_000 }));
    const site = await afterTracking([{ id: 'x', network: '10.9.9.0', views }]);
    expect(await site.import(log)).toMatchObject({ views: 1080 });
  });

  it.each([
    ['many networks', undefined],
    ['one proxy', () => '10.0.0.0'],
  ])('leaves an outage of an hour to the log, with %s', async (_, networkOf) => {
    const site = await afterTracking(
      tracked(
        requests.filter(({ seconds }) => seconds < 7200 || seconds >= 10_800),
        networkOf,
      ),
    );
    const { views } = await site.import(log);
    expect(views).toBe(180);
    expect(await site.import(log)).toMatchObject({ views: 0 });
  });

  it("keeps out those who refused the tracker while it was busy, though the server's clock differs", async () => {
    const site = await afterTracking(
      tracked(
        requests.filter((_, index) => index % 10 !== 5),
        undefined,
        -10_000,
      ),
    );
    expect(await site.import(log)).toMatchObject({ views: 0 });
  });
});

describe('exports that both number their sessions from 1', () => {
  const exportOf = (day) => [
    'session,time,url',
    ...times(3, (id) => [0, 1].map((step) => `${id + 1},2026-${day} 1${id}:0${step},/${day}/${step}`)),
  ];
  const [january, february, nextDay] = ['01-10', '02-10', '02-11'].map(exportOf);
  const expected = ['01-10', '02-10', '02-11'].flatMap((day) => times(3, () => [[`/${day}/0`, `/${day}/1`]]));

  it('stay apart when read together, also as one file', async () => {
    for (const contents of [[january, february, nextDay], [[...january, ...february, ...nextDay]]]) {
      const { pages, sessions, warnings } = await readFilesAt(writeFiles(...contents));
      expect(pages).toEqual(expected);
      expect(new Set(sessions.map(({ id }) => id)).size).toBe(9);
      expect(warnings()).toEqual([expect.stringContaining('ids are used again')]);
    }
  });

  it('stay apart over several imports, and a repeat adds nothing', async () => {
    const site = await newSite(await freshDatabase(), 'shop');
    for (const file of [february, january, nextDay])
      expect(await site.import(file)).toMatchObject({ views: 6, sessions: 3 });
    for (const files of [[january], [january, february, nextDay]])
      expect(await site.import(...files)).toMatchObject({ views: 0 });
    expect(pagesOf(await site.sessions())).toEqual(expected);
  });
});

const orders = (...rows) => ['visitor,time,url,event_name,revenue,order_id', ...rows];
const minute = (count) => NOON + count * 60_000;

it('adds events to stored visits once, in whatever order the files come', async () => {
  const database = await freshDatabase();
  const views = [`k,${minute(0)},/a?utm_campaign=beds,page_view,,`, `k,${minute(40)},/b,page_view,,`];
  const events = [
    `k,${minute(20)},/a,cart,,`,
    `k,${minute(20)},/a,cart,,`,
    `k,${minute(41)},/b,purchase,49,17`,
  ];
  const results = [];
  for (const files of [[[...views, ...events]], [views, [...views, ...events]], [events, views]]) {
    const site = await newSite(database, `site${results.length}`);
    for (const rows of files) await site.import(orders(...rows));
    expect(await site.import(orders(...views, ...events))).toMatchObject({ views: 0, sessions: 0 });
    results.push((await site.sessions()).map((session) => ({ ...session, id: undefined })));
  }
  expect(results[0]).toMatchObject([{ campaign: 'beds', views: [{}, {}], events: [{}, {}, { value: 49 }] }]);
  expect(results.slice(1)).toEqual([results[0], results[0]]);
});

it('doubles no event that the tracker has, and adds an order that it lacks', async () => {
  const database = await freshDatabase();
  const site = await newSite(database, 'shop');
  const events = [
    { name: 'download', time: minute(1) },
    { name: 'purchase', time: minute(2), value: 5 },
  ];
  await sessionsOf(database).insertOne(
    toDocument('shop', { id: 't', views: [{ page: '/a', time: minute(0) }], events }, undefined),
  );
  await site.import([line(0, '/a'), line(60, '/a.pdf'), line(9000, '/a'), line(9060, '/b.pdf')]);
  await site.import(
    orders(
      `k,${minute(0)},/a,page_view,,`,
      `k,${minute(1)},/a,scroll,,`,
      `k,${minute(2)},/a,purchase,5,1`,
      `k,${minute(3)},/a,purchase,7,2`,
    ),
  );
  const stored = (await site.sessions()).flatMap((session) => session.events);
  expect(stored.map(({ name, value, detail }) => value ?? detail ?? name)).toEqual([
    'download',
    5,
    7,
    '/b.pdf',
  ]);
});

it('exports events and campaigns that import back the same', async () => {
  const database = await freshDatabase();
  const [first, second] = [await newSite(database, 'first'), await newSite(database, 'second')];
  await first.import(
    [line(0, '/a?gclid=1&utm_campaign=%3D1%2B1'), line(5, '/a.pdf', { referrer: '/a' })],
    orders(`k,${minute(90)},,refund,-5.5,cs_a1B9xQ7zK2mW4pL8vN3r`),
  );
  await writeSessions(database, 'first', [
    {
      id: 'x',
      views: [{ page: '/a', time: minute(200) }],
      events: [{ name: 'view', time: minute(200), id: 'null' }],
    },
  ]);
  let csv = '';
  for await (const chunk of toViewsCsv(await first.sessions())) csv += chunk;
  await second.import(csv);
  expect((await first.sessions()).map(({ events }) => events.length)).toEqual([1, 1, 1]);
  expect(await second.sessions()).toEqual(await first.sessions());
});
