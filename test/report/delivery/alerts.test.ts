// All traffic here is simulated: a shop with a visit every three minutes, of which every other one buys.
import pino from 'pino';
import { expect, test } from 'vitest';
import { QueryEngine } from '../../../analyzer/days/index.js';
import { findAlertNews } from '../../../report/delivery/alerts.js';
import { queueAlerts, queueNews, sendDue } from '../../../report/delivery/index.js';
import { startDelivery } from '../../../server/delivery.js';
import { sessionsOf } from '../../../store/sessions/document.js';
import { eraseSessions, writeSessions } from '../../../store/sessions/index.js';
import { addSite } from '../../../store/sites/index.js';
import { indices } from '../../../support/arrays.js';
import { DAY, HOUR, MINUTE } from '../../../support/time.js';
import { readAlert, readOutlook } from '../../../web/outlook.js';
import { freshDatabase } from '../../helpers/database.js';
import { startSmtp, startWebhook } from './receivers.js';

/** 15:00 in Berlin, on the day after its clocks went back. */
const BREAK = Date.parse('2026-10-26T15:00+01:00');
const GAP = 3 * MINUTE;
const logger = pino({ enabled: false });

function visitsBetween(from, to, buys = true) {
  return indices((to - from) / GAP).map((index) => {
    const time = from + index * GAP;
    const pages = buys && index % 2 ? ['/', '/thanks'] : ['/'];
    return { id: `v${time}`, views: pages.map((page, step) => ({ page, time: time + step })) };
  });
}

async function setUp(settings = {}, end = BREAK) {
  const [database, hook, smtp] = await Promise.all([freshDatabase(), startWebhook(), startSmtp()]);
  const site = await addSite(database, {
    name: 'shop',
    origins: ['https://shop.example'],
    timeZone: 'Europe/Berlin',
    goals: ['purchase=/thanks'],
    delivery: { every: 'week', mailTo: ['ana@example.com'], webhookUrl: hook.url },
    ...settings,
  });
  /** Stores them as the tracker's. */
  async function add(visits) {
    await writeSessions(database, 'shop', visits);
    await sessionsOf(database).updateMany({ via: 'table' }, { $unset: { via: 1 } });
  }
  await add(visitsBetween(end - 12 * DAY, end));
  const sources = { database, analyst: new QueryEngine(database) };
  const courier = { database, logger, mailServer: smtp, publicUrl: 'https://stats.example' };
  /** As two processes would, at once and a moment apart. Only the second can send mail. */
  async function look(time) {
    const couriers = [{ ...courier, mailServer: undefined }, courier];
    const read = (...asked) => readAlert(sources, ...asked);
    await Promise.all(couriers.map((one, index) => queueAlerts(one, read, new Date(time + index))));
    await sendDue(courier, () => new Date(time + MINUTE));
  }
  const outlook = (from, to, now = BREAK, series?) => readOutlook(sources, site, { from, to, series }, now);
  return { database, hook, smtp, courier, add, look, outlook };
}

test('a site that breaks at 15:00 is told of within the hour, once, and again only after it has recovered', async () => {
  const { hook, smtp, add, look } = await setUp();
  await look(BREAK);
  expect(hook.received).toEqual([]);
  for (const hours of [1, 1.5, 3, 10]) await look(BREAK + hours * HOUR);
  expect(hook.received).toMatchObject([
    {
      type: 'traffic-alert',
      data: {
        subject: 'shop: visits have stopped',
        url: 'https://stats.example/sites/shop/traffic?from=2026-10-26&to=2026-10-26',
        alert: { measure: 'visits', side: 'below', from: '2026-10-26T14:00:00.000Z', count: 0 },
      },
    },
  ]);
  expect(smtp.received).toHaveLength(1);
  expect(smtp.received[0].raw).toContain('Since 15:00, no visits came. About 20 were expected');

  await add(visitsBetween(BREAK + 10 * HOUR, BREAK + DAY));
  await look(BREAK + DAY);
  expect(hook.received).toHaveLength(1);
  await look(BREAK + DAY + 2 * HOUR);
  expect([hook.received.length, smtp.received.length]).toEqual([2, 2]);
});

test('alerts can be switched off', async () => {
  const site = { name: 'shop', delivery: { alerts: 'off' } };
  expect(await findAlertNews(undefined, site, expect.unreachable, new Date())).toEqual([]);
});

test('a checkout that breaks while visits go on is told of', async () => {
  const { hook, add, look } = await setUp();
  await add(visitsBetween(BREAK, BREAK + 3 * HOUR, false));
  await look(BREAK + 3 * HOUR);
  expect(hook.received).toMatchObject([
    {
      data: {
        subject: 'shop: conversions of "purchase" have stopped',
        alert: { goal: 'purchase', count: 0 },
      },
    },
  ]);
});

test('no alert comes on top of a silence, during it or as it ends', async () => {
  const { hook, courier, add, look } = await setUp();
  await queueNews(courier, new Date(BREAK + 40 * HOUR));
  await look(BREAK + 40 * HOUR);
  await add(visitsBetween(BREAK + 41 * HOUR, BREAK + 41 * HOUR + GAP));
  await look(BREAK + 43 * HOUR);
  expect(hook.received.map(({ type }) => type)).toEqual(['site-silent']);
});

test('neither a simulated site nor one fed by imports has alerts, and the latter has no today', async () => {
  const [simulated, imported] = await Promise.all([setUp({ simulated: true }), setUp()]);
  await sessionsOf(imported.database).updateMany({}, { $set: { via: 'log' } });
  for (const { look, hook } of [simulated, imported]) {
    await look(BREAK + 3 * HOUR);
    expect(hook.received).toEqual([]);
  }
  const { today, series } = await imported.outlook('2026-10-26', '2026-10-26');
  expect([today, series.length]).toEqual([undefined, 8]);

  // A simulated day is judged as of the simulation's end, whoever has tried the sample site since.
  await sessionsOf(simulated.database).updateMany({}, { $set: { via: 'table' } });
  await writeSessions(simulated.database, 'shop', visitsBetween(BREAK + 4 * HOUR, BREAK + 4 * HOUR + GAP));
  await sessionsOf(simulated.database).updateMany({ start: { $gt: BREAK } }, { $unset: { via: 1 } });
  expect((await simulated.outlook('2026-10-26', '2026-10-26', BREAK + 5 * HOUR)).today).toMatchObject({
    until: BREAK - GAP,
    visits: { count: 300, verdict: 'within' },
  });
});

test('the outlook follows the calendar, is the same for any dates, and forgets what is erased', async () => {
  const { database, outlook } = await setUp();
  const { goal, series, today } = await outlook('2026-01-01', '2026-10-26');
  expect([goal, series[0].name, series.at(-1).name]).toEqual(['purchase', '2026-10-22', '2026-11-02']);
  const long = series.find(({ name }) => name === '2026-10-25');
  expect(long.visits.expected).toBeCloseTo(25 * 20, 0);
  expect(today).toMatchObject({ visits: { count: 300, verdict: 'within' }, conversions: { count: 150 } });
  expect(today.visits.range.expected / 300).toBeCloseTo(1, 1);
  expect(await outlook('2026-10-25', '2026-10-25', BREAK + 9 * DAY)).toEqual({ goal, series: [long] });
  const hours = (await outlook('2026-10-25', '2026-10-25', BREAK, 'hour')).series;
  expect(hours.map(({ visits }) => Math.round(visits.expected))).toEqual(indices(25).fill(20));

  const oldest = visitsBetween(BREAK - 12 * DAY, BREAK - 6 * DAY).map(({ id }) => id);
  await eraseSessions(database, 'shop', oldest);
  expect(await outlook('2026-10-20', '2026-10-26')).toEqual({ goal, series: [] });
});

test('delivery looks at the traffic by itself', async () => {
  const { database, hook } = await setUp({}, Date.now() - 3 * HOUR);
  const delivery = startDelivery({ database, logger, settings: {} });
  try {
    await expect
      .poll(() => hook.received.map(({ type }) => type), { timeout: 30_000 })
      .toContain('traffic-alert');
  } finally {
    await delivery.stop();
  }
});
