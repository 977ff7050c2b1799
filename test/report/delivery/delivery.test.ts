import { createHmac } from 'node:crypto';
import { once } from 'node:events';
import pino from 'pino';
import { beforeAll, expect, test } from 'vitest';
import { queueNews, sendDue } from '../../../report/delivery/index.js';
import { claimDelivery, listDeliveries, webhookSecret } from '../../../store/deliveries/index.js';
import { claimNow, failRun } from '../../../store/runs/queue.js';
import { writeSessions } from '../../../store/sessions/index.js';
import { addSite, updateSite } from '../../../store/sites/index.js';
import { DAY, HOUR } from '../../../support/time.js';
import { analyzeHostileSample, HOSTILE_TITLE, publish } from '../../helpers/analysis.js';
import { trailcast } from '../../helpers/cli.js';
import { logIn } from '../../helpers/dashboard.js';
import { freshDatabase } from '../../helpers/database.js';
import { startServe } from '../../helpers/service.js';
import { startSmtp, startWebhook } from './receivers.js';

let analysis;
// Enough visits for an edit, which brings titles into the mail.
beforeAll(async () => void (analysis = await analyzeHostileSample(undefined, 800)));

const ANA = 'ana@example.com';
const inHours = (hours) => new Date(Date.now() + hours * HOUR);

async function setUp(delivery, mailServer?, timeZone = 'UTC') {
  const database = await freshDatabase();

  await addSite(database, { name: 'shop', origins: ['https://shop.example'], timeZone, delivery });
  const logger = pino({ enabled: false });
  const courier = { database, logger, mailServer, timeout: 1500, publicUrl: 'https://stats.example' };
  /** As three processes would, all at once. */
  const deliver = (now = new Date()) =>
    Promise.all([1, 2, 3].map(() => queueNews(courier, now).then(() => sendDue(courier, () => now))));
  const states = async () =>
    (await listDeliveries(database, 'shop')).map(({ state, attempts }) => `${state} ${attempts}`);
  return { database, courier, deliver, states };
}

test('a report goes once to each recipient, signed, with titles as text', async () => {
  const [hook, smtp] = [await startWebhook(), await startSmtp()];
  const { database, deliver } = await setUp({ mailTo: [ANA, 'bo@example.com'], webhookUrl: hook.url }, smtp);
  const run = await publish(database, 'shop', analysis);
  await deliver();
  await deliver(inHours(30));

  expect(smtp.received.map(({ to }) => to).sort((a, b) => a.localeCompare(b))).toEqual([
    ANA,
    'bo@example.com',
  ]);
  const [, text, html] = smtp.received[0].raw.split(/Content-Type: text\/(?:plain|html)/);
  expect(text).toContain(HOSTILE_TITLE);
  expect(html).toContain('&lt;script>');
  expect(html).not.toContain('<script');
  expect(smtp.received[0].raw).toMatch(/filename="?shop-report.html/);

  expect(hook.received).toMatchObject([
    {
      type: 'report',
      data: { site: 'shop', runId: run.id, url: `https://stats.example/sites/shop/runs/${run.id}` },
    },
  ]);
  const [{ headers, body }] = hook.received;
  const key = Buffer.from((await webhookSecret(database, 'shop')).slice('whsec_'.length), 'base64');
  const signed = `${headers['webhook-id']}.${headers['webhook-timestamp']}.${body}`;
  expect(headers['webhook-signature']).toBe(
    `v1,${createHmac('sha256', key).update(signed).digest('base64')}`,
  );
});

test.for([
  ['day', [8, 9, 10, 11, 12]],
  ['week', [8, 11]],
])("once a %s, by the site's clock", async ([every, days]) => {
  const hook = await startWebhook();
  const { database, deliver } = await setUp({ every, webhookUrl: hook.url }, undefined, 'Asia/Tokyo');
  // The 8th is a Friday, and 03:00 in Tokyo is still the day before in UTC.
  for (const day of ['08', '09', '10', '11', '12']) {
    for (const time of ['03:00', '15:00']) {
      const at = new Date(`2100-01-${day}T${time}+09:00`);
      await publish(database, 'shop', analysis, at);
      await deliver(at);
    }
  }
  expect(hook.received.map(({ data }) => data.subject)).toEqual(
    days.map((day) => `shop: report of ${day} January 2100`),
  );
});

test('a change of schedule does not send a run again', async () => {
  const hook = await startWebhook();
  const { database, deliver } = await setUp({ webhookUrl: hook.url });
  const wednesday = new Date('2100-01-13T03:00Z');
  await publish(database, 'shop', analysis, wednesday);
  await deliver(wednesday);
  await updateSite(database, 'shop', { delivery: { every: 'week', webhookUrl: hook.url } });
  await deliver(wednesday);
  expect(hook.received).toHaveLength(1);
});

test.for([
  [[503, 429], 'sent 3'],
  [Array(9).fill(500), 'failed 6'],
  [[410], 'failed 1'],
  [[302], 'failed 1'],
  [['silence'], 'unconfirmed 1'],
  [['reset'], 'unconfirmed 1'],
  [[504], 'unconfirmed 1'],
])('a webhook that answers %j ends as %s', async ([answers, ending]) => {
  const hook = await startWebhook(structuredClone(answers));
  const { database, deliver, states } = await setUp({ webhookUrl: hook.url });
  await publish(database, 'shop', analysis);
  await deliver();
  expect(hook.received).toHaveLength(1);
  for (let day = 1; day <= 8; day++) await deliver(inHours(24 * day));
  expect(await states()).toEqual([ending]);
  expect(hook.received).toHaveLength(Number(ending.at(-1)));
  expect(new Set(hook.received.map(({ headers }) => headers['webhook-id'])).size).toBe(1);
});

test('servers that are down are tried again', async () => {
  const [hook, smtp] = [await startWebhook(), await startSmtp()];
  const { port } = hook.server.address();
  await once(hook.server.close(), 'close');
  const down = { ...smtp, url: `smtp://127.0.0.1:${port}` };
  const { database, courier, deliver, states } = await setUp({ mailTo: [ANA], webhookUrl: hook.url }, down);
  await publish(database, 'shop', analysis);
  await deliver();
  expect(await states()).toEqual(['waiting 1', 'waiting 1']);

  await once(hook.server.listen(port, '127.0.0.1'), 'listening');
  courier.mailServer = smtp;
  await deliver(inHours(1));
  expect(await states()).toEqual(['sent 2', 'sent 2']);
});

test('mail is tried again only for those who surely did not get it', async () => {
  const [later, never, unsure] = ['later@example.com', 'never@example.com', 'unsure@example.com'];
  const smtp = await startSmtp({ [later]: [451], [never]: [550], [unsure]: ['silence'] });
  const { database, deliver, states } = await setUp({ mailTo: [ANA, later, never, unsure] }, smtp);
  await publish(database, 'shop', analysis);
  for (const hours of [0, 1, 24]) await deliver(inHours(hours));
  expect(await states()).toEqual(['sent 1', 'sent 2', 'failed 1', 'unconfirmed 1']);
  expect(smtp.received.map(({ to }) => to).sort((a, b) => a.localeCompare(b))).toEqual([ANA, later, unsure]);
});

test('nobody repeats a dead process, or writes to a removed recipient', async () => {
  const [hook, smtp] = [await startWebhook(), await startSmtp()];
  const { database, courier, deliver, states } = await setUp({ mailTo: [ANA], webhookUrl: hook.url }, smtp);
  await publish(database, 'shop', analysis);
  await queueNews(courier);
  await claimDelivery(database, 'webhook', new Date());
  await updateSite(database, 'shop', { delivery: { webhookUrl: hook.url } });
  await deliver(inHours(1));
  expect(await states()).toEqual(['failed 1', 'unconfirmed 1']);
  expect([...hook.received, ...smtp.received]).toEqual([]);
});

test('a failed run and a silence are each told once, even to a weekly reader', async () => {
  const hook = await startWebhook();
  const { database, deliver } = await setUp({ every: 'week', webhookUrl: hook.url });
  const visit = (id, hours) =>
    writeSessions(database, 'shop', [{ id, views: [{ page: '/', time: +inHours(hours) }] }]);
  await visit('first', 0);
  await failRun(
    database,
    await claimNow(database, { site: 'shop', trigger: 'schedule', startedAt: new Date() }),
    'No disk.',
  );
  for (const hours of [0, 30]) await deliver(inHours(hours));
  expect(hook.received).toMatchObject([{ type: 'run-failed', body: expect.stringContaining('No disk.') }]);

  for (const hours of [40, 80]) await deliver(inHours(hours));
  await visit('second', 90);
  for (const hours of [100, 140]) await deliver(inHours(hours));
  expect(hook.received.map(({ type }) => type)).toEqual(['run-failed', 'site-silent', 'site-silent']);
});

test('a small site is silent only once it has missed twenty visits', async () => {
  const hook = await startWebhook();
  const { database, deliver } = await setUp({ webhookUrl: hook.url });
  const data = { ...analysis.report.data, sessions: 40, from: new Date(0), to: new Date(10 * DAY) };
  await publish(database, 'shop', { ...analysis, report: { ...analysis.report, data } }, inHours(-100));
  await writeSessions(database, 'shop', [{ id: 'last', views: [{ page: '/', time: Date.now() }] }]);
  await deliver(inHours(4 * 24));
  expect(hook.received).toEqual([]);
  await deliver(inHours(6 * 24));
  expect(hook.received).toMatchObject([{ type: 'site-silent' }]);
});

test('`serve` delivers a run that was asked for in the dashboard, and a test', async () => {
  const [hook, smtp] = [await startWebhook(), await startSmtp()];
  const serve = await startServe({ env: { TRAILCAST_SMTP_URL: smtp.url, TRAILCAST_MAIL_FROM: smtp.from } });
  const database = await freshDatabase(serve.uri);
  const site = await startWebhook();
  site.server
    .removeAllListeners('request')
    .on('request', (_request, response) => response.writeHead(404).end());
  await addSite(database, {
    name: 'shop',
    origins: [site.url],
    delivery: { mailTo: [ANA], webhookUrl: hook.url },
  });
  const owner = await logIn(serve);
  await owner.post('/sites/shop/test-delivery');
  await owner.post('/sites/shop/runs');
  await expect.poll(() => hook.received.length + smtp.received.length, { timeout: 60_000 }).toBe(4);
  expect(hook.received.map(({ type }) => type)).toEqual(['test', 'report']);
  await expect.poll(async () => (await owner.text('/sites/shop/runs')).match(/>Sent</g)).toHaveLength(4);

  const secret = async (...more) =>
    (await trailcast(['token', 'webhook', '--site', 'shop', ...more], serve)).stdout.trim();
  const first = await secret();
  expect(await owner.text('/sites/shop/settings')).toContain(first);
  expect(await secret('--renew')).not.toBe(first);
});

test('a bad mail setting is refused without showing the password', async () => {
  const failure = await startServe({ args: ['--smtp-url', 'ana:hunter2@localhost'] }).catch((error) => error);
  expect(failure.message).toContain('smtps://user:password@host');
  expect(failure.message).not.toContain('hunter2');
});
