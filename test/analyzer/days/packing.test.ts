import { analyze } from '#dist/analyzer/analyze.js';
import { expect, onTestFinished, test, vi } from 'vitest';
import { explore } from '../../../analyzer/core/query/explore.js';
import { countFunnel } from '../../../analyzer/core/query/funnel.js';
import { pathsOf } from '../../../analyzer/core/query/paths.js';
import { trafficOf } from '../../../analyzer/core/traffic/build.js';
import { QueryEngine } from '../../../analyzer/days/index.js';
import { openLedger, packDays, packFromDocuments } from '../../../analyzer/days/packing.js';
import { sitesToPack } from '../../../analyzer/days/schedule.js';
import { importReading } from '../../../collector/files/import/index.js';
import { readFiles } from '../../../collector/files/index.js';
import { parseGoals } from '../../../contract/goal.js';
import { allBlobs, readBlob } from '../../../store/blobs/index.js';
import { findLedger } from '../../../store/days/ledger.js';
import { eraseSite } from '../../../store/erase.js';
import { sessionsOf } from '../../../store/sessions/document.js';
import { eraseSessions, writeSessions } from '../../../store/sessions/index.js';
import { addView, SessionWriter } from '../../../store/sessions/write.js';
import { addSite } from '../../../store/sites/index.js';
import { DAY, HOUR, MINUTE } from '../../../support/time.js';
import { packInBackground } from '../../../web/analyst/background.js';
import { createAnalyst } from '../../../web/analyst/index.js';
import { line, writeFiles } from '../../collector/files/support.js';
import { publish } from '../../helpers/analysis.js';
import { freshDatabase } from '../../helpers/database.js';
import { sessionsOver } from '../../helpers/sessions.js';
import { shopVisits } from '../../helpers/shop-visits.js';
import { randomVisits, SETTINGS } from './visits.js';

const MONDAY = Date.UTC(2026, 0, 5);

async function openSite(sessions, settings = {}) {
  const database = await freshDatabase();
  const site = await addSite(database, { ...SETTINGS, ...settings });
  await writeSessions(database, 'shop', sessions);
  const engine = new QueryEngine(database);
  const rows = async (by, asked = engine) =>
    (await asked.traffic(site, { filter: {}, tables: [{ by }] })).tables[0].rows.map(
      ({ name, views }) => `${name} ${views}`,
    );
  return { database, site, engine, rows };
}

test('an erased visit leaves no trace in a packed day or in memory, even through a packer that had read it', async () => {
  const { database, engine, rows } = await openSite(sessionsOver([['/'], ['/marlowe']]));
  const stored = async () => {
    const blobs = await Promise.all((await allBlobs(database, '')).map((path) => readBlob(database, path)));
    return blobs.map((bytes) => Buffer.from(bytes).toString()).join();
  };
  expect(await rows('page')).toEqual(['/ 1', '/marlowe 1']);
  expect(await stored()).toContain('marlowe');
  const [entry, documents] = [
    (await openLedger(database, 'shop')).days[MONDAY / DAY],
    await sessionsOf(database).find().toArray(),
  ];
  await eraseSessions(database, 'shop', [`s${MONDAY}-1`]);
  expect(await stored()).toBe('');
  await engine.memory.tidy();
  expect(engine.memory.bytes).toBe(0);

  // With its ticket from before the erasure, it gets to see what there was then.
  await sessionsOf(database).insertOne(documents[1]);
  expect((await packFromDocuments(database, 'shop', MONDAY / DAY, entry)).pages).toContain('/marlowe');
  await sessionsOf(database).deleteOne({ _id: documents[1]._id });
  expect(await stored()).toBe('');
  expect(await rows('page')).toEqual(['/ 1']);

  await eraseSite(database, 'shop');
  expect([await stored(), await findLedger(database, 'shop')]).toEqual(['', undefined]);
});

test('packers that race leave one copy of each day, and a day that was changed by hand is packed again', async () => {
  const { database, rows } = await openSite(sessionsOver([['/a'], ['/b'], ['/c']], MONDAY, DAY));
  expect(await sitesToPack(database)).toEqual(['shop']);
  await Promise.all([1, 2, 3].map(() => packDays(database, 'shop')));
  await packDays(database, 'shop');
  expect(await allBlobs(database, '')).toHaveLength(3);
  expect(await sitesToPack(database, Date.now() + MINUTE)).toEqual([]);
  await writeSessions(database, 'shop', sessionsOver([['/d']], MONDAY + HOUR));
  expect([await sitesToPack(database), await sitesToPack(database, Date.now() + MINUTE)]).toEqual([
    [],
    ['shop'],
  ]);

  await packDays(database, 'shop');
  await sessionsOf(database).deleteOne({ start: MONDAY + DAY });
  const clock = vi.spyOn(Date, 'now').mockReturnValue(Date.now() + 25 * HOUR);
  await packDays(database, 'shop').finally(() => clock.mockRestore());
  expect(await rows('page')).toEqual(['/a 1', '/c 1', '/d 1']);
});

test('a site gets packed in the background, with no question asked', async () => {
  const { database } = await openSite(sessionsOver([['/a'], ['/b']], MONDAY, DAY));
  const warn = vi.fn();
  onTestFinished(packInBackground(createAnalyst(database, { error: warn }), { warn }, 20));
  await expect.poll(() => findLedger(database, 'shop'), { timeout: 20_000 }).toHaveProperty('packedAt');
  await addSite(database, { ...SETTINGS, name: 'later' });
  await expect.poll(() => findLedger(database, 'later'), { timeout: 20_000 }).toHaveProperty('packedAt');
  expect([(await allBlobs(database, '')).length, warn.mock.calls]).toEqual([2, []]);
});

test('a view is found however long ago its collector began the session', async () => {
  const { database, rows } = await openSite([]);
  const writer = new SessionWriter(database);
  const start = Date.now() - 2 * DAY;
  const write = (page, stored) => {
    const part = { site: 'shop', session: 'long', start, stored, client: [], views: new Map() };
    addView(part, page.slice(1), { page, time: start }, {});
    return writer.write([part]);
  };
  await write('/first', start);
  expect(await rows('page')).toEqual(['/first 1']);
  await write('/second', Date.now());
  expect(await rows('page', new QueryEngine(database))).toEqual(['/first 1', '/second 1']);
  expect(await rows('page')).toEqual(['/first 1', '/second 1']);
});

test('paths and funnels of dates are those that a run finds in the same visits', async () => {
  const visits = randomVisits(5, '2026-01-05', 300).filter(({ views }) => !views[0].notFound);
  const { site, engine } = await openSite(visits, { goals: ['order=/tea/* > event:add > event:purchase'] });
  const findings = { titles: new Map(), groups: [], groupOfSession: [], clusters: [], brokenSteps: [] };
  const paths = pathsOf(trafficOf(visits, { sections: site.sections }), {
    ...findings,
    timeZone: 'UTC',
    goals: parseGoals(site.goals),
    skimSeconds: 15,
  });
  for (const filter of [
    {},
    { from: '2026-01-06', to: '2026-01-07', device: 'mobile' },
    { event: 'add', section: '/tea/*' },
    { did: 'route', at: ['/', '/cart'] },
    { did: 'lost', at: ['event:add'], funnel: 'order' },
  ]) {
    const query = { filter, chosen: ['/cart', '/'], direction: 'forward', sections: ['/tea/*'], rows: [] };
    const [{ sessions, columns }, found] = [explore(paths, query), await engine.explore(site, query)];
    expect(sessions).toBeGreaterThan(0);
    expect(found).toMatchObject({ sessions, columns });
    const funnel = countFunnel(paths, filter);
    expect(await engine.funnel(site, filter)).toMatchObject(funnel);
    const { visits: count, conversions, value } = funnel;
    expect(await engine.traffic(site, { filter })).toMatchObject({ visits: count, conversions, value });
  }
});

test('without settings or a run, goals, sections and personal addresses are found from the visits', async () => {
  const orders = Array.from({ length: 30 }, (_, index) => [
    '/',
    `/tea/${'abcde'[index % 5]}`,
    '/cart',
    `/order/${4100 + index}/receipt`,
  ]);
  const { site, engine, rows } = await openSite(sessionsOver([...orders, ['/help'], ['/about']]), {
    goals: [],
    sections: [],
  });
  expect(await rows('exit')).toEqual(['/order/:id/receipt 120', '/about 1', '/help 1']);
  expect(await rows('section')).toEqual(['(none) 92', '/tea/* 30']);
  expect(await engine.traffic(site, { filter: {} })).toMatchObject({
    conversions: 30,
    goals: [{ name: 'receipt', guessed: true }],
  });
});

test("a run's guesses, steps and titles hold for any dates, until the site has goals of its own", async () => {
  const visits = shopVisits(300);
  const { database, site, engine } = await openSite(visits.slice(0, 20), { goals: [] });
  for (const { views } of visits) views[1].title = 'Über uns';
  const analysis = await analyze({ sessions: visits }, { workers: 0 });
  await publish(database, 'shop', analysis);
  const [{ name, funnel }] = analysis.report.goals;
  expect(funnel.length).toBeGreaterThan(0);
  const found = await engine.funnel(site, {});
  expect([found.goal, found.visits, found.steps.map(({ step }) => step)]).toEqual([
    name,
    20,
    funnel.map(({ step }) => step),
  ]);
  const { tables } = await engine.traffic(site, { filter: {}, tables: [{ by: 'page', search: 'uber' }] });
  expect(tables[0].rows).toMatchObject([{ name: '/item', title: 'Über uns', visits: 20 }]);
  expect(await engine.funnel({ ...site, goals: ['seen=/ > /item'] }, {})).toMatchObject({
    goal: 'seen',
    conversions: 20,
    steps: [{ step: '/', visits: 20 }],
  });
});

test("an imported log keeps each visit's country, and no address", async () => {
  const { database, site, rows } = await openSite([]);
  const log = [
    line(0, '/', { ip: '193.99.144.80' }),
    line(9, '/', { ip: '2001:200:dff:fff1::1' }),
    line(20, '/'),
  ];
  await importReading(database, site, await readFiles(writeFiles(log)));
  expect(await rows('country')).toEqual(['DE 1', 'JP 1', 'unknown 1']);
  expect(JSON.stringify(await sessionsOf(database).find().toArray())).not.toMatch(/193\.99|2001:200/);
});
