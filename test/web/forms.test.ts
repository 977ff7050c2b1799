import { expect, test } from 'vitest';
import { listDeliveries } from '../../store/deliveries/index.js';
import { addSite, getSite } from '../../store/sites/index.js';
import { listTokens } from '../../store/tokens/index.js';
import { clientOf, logIn } from '../helpers/dashboard.js';
import { startOwnService } from '../helpers/own-service.js';
import { parsePage, textOf, within } from '../helpers/page.js';

const SETTINGS = '/sites/shop/settings';

async function setUp() {
  const serve = await startOwnService();
  const { database } = serve;
  await addSite(database, {
    name: 'shop',
    origins: ['https://shop.example'],
    delivery: { mailTo: ['a@shop.example'] },
  });
  return { serve, database, owner: await logIn(serve) };
}

/** What a browser would send from a page's form, but for its menus. */
function fieldsOf(html, action) {
  const form = within(parsePage(html), 'form').find(({ attribs }) => attribs.action === action);
  return Object.fromEntries([
    ...within(form, 'input').map(({ attribs }) => [attribs.name, attribs.value ?? '']),
    ...within(form, 'textarea').map((area) => [area.attribs.name, area.children[0]?.data ?? '']),
  ]);
}

const problemsIn = (html) =>
  Object.fromEntries(
    within(parsePage(html), '.tc-problem').map((one) => [
      one.attribs.id.replace('-problem', ''),
      textOf(one),
    ]),
  );

test('a form that is sent again, even to another collector, acts once and leads to the same page', async () => {
  const { serve, database, owner } = await setUp();
  const elsewhere = clientOf((await startOwnService(serve)).url, owner.cookie);
  async function sendThrice(page, action, typed = {}) {
    const fields = { ...fieldsOf(await owner.text(page), action), ...typed };
    const answers = await Promise.all([owner, elsewhere].map((client) => client.send(action, fields)));
    answers.push(await owner.send(action, fields));
    expect(
      answers.map(({ status }) => status),
      action,
    ).toEqual([303, 303, 303]);
    const locations = new Set(answers.map(({ headers }) => headers.get('location')));
    expect(locations.size).toBe(1);
    return { location: [...locations][0], again: () => owner.send(action, fields) };
  }

  const made = await sendThrice('/tokens', '/tokens', { name: 'grafana' });
  const [{ id }, ...more] = await listTokens(database);
  expect(more).toEqual([]);
  const [key] = /tc_[\w-]{32}/.exec(await elsewhere.text(made.location));
  expect((await owner.get('/metrics', { authorization: `Bearer ${key}` })).status).toBe(200);
  expect(await (await logIn(serve)).text(made.location)).not.toContain(key);
  await sendThrice('/tokens', `/tokens/${id}/revoke`);
  await made.again();
  expect(await listTokens(database)).toEqual([]);

  await sendThrice('/sites/shop/share', '/sites/shop/share', { name: 'marketing' });
  expect(await listTokens(database, 'link')).toHaveLength(1);
  await sendThrice(SETTINGS, '/sites/shop/test-delivery');
  expect(await listDeliveries(database, 'shop')).toHaveLength(1);
  expect(await owner.text('/sites/shop/runs')).toContain('no mail server to send through');
  await sendThrice('/add-site', '/add-site', { address: 'blog.example' });
  await sendThrice(SETTINGS, '/sites/shop/remove', { confirm: 'shop' });
});

test('every mistake is put in plain words beside its field, with its line', async () => {
  const { owner } = await setUp();
  const typed = {
    windowDays: '0',
    mailTo: 'a@shop.example, a@shop.example\r\n\r\nb@shop.example bo',
    goals: 'sale=/thanks\r\n/contact',
    keepParameters: 'x'.repeat(101),
    rounds: '0.5',
  };
  expect(problemsIn(await (await owner.post(SETTINGS, typed)).text())).toEqual({
    windowDays: 'Give a whole number from 1 to 3650.',
    mailTo: 'Line 3, “bo”: Give a mail address such as ana@example.com.',
    goals: expect.stringContaining('Line 2, “/contact”: A goal needs a name'),
    keepParameters: expect.stringContaining('Keep it to 100 characters.'),
    rounds: expect.stringContaining('a whole number from 1'),
  });
  const adding = async (fields) => problemsIn(await (await owner.post('/add-site', fields)).text());
  expect(await adding({ address: 'my shop' })).toEqual({
    address: 'Give an address such as https://example.com.',
  });
  expect(await adding({ address: 'a.example', name: 'shop' })).toEqual({
    name: expect.stringContaining('already'),
  });
});

test('an older tab saves only what was edited in it, and asks before it replaces a newer value', async () => {
  const { database, owner } = await setUp();
  const open = async () => fieldsOf(await owner.text(SETTINGS), SETTINGS);
  const older = await open();
  await owner.send(SETTINGS, { ...(await open()), windowDays: '7', mailTo: 'b@shop.example', ants: '9' });
  await owner.send(SETTINGS, { ...older, webhookUrl: 'https://shop.example/hook', rounds: '5' });
  const merged = {
    windowDays: 7,
    parameters: { ants: 9, rounds: 5 },
    delivery: { mailTo: ['b@shop.example'], webhookUrl: 'https://shop.example/hook' },
  };
  expect(await getSite(database, 'shop')).toMatchObject(merged);

  const asked = await (await owner.send(SETTINGS, { ...older, windowDays: '30' })).text();
  expect(problemsIn(asked)).toEqual({ windowDays: expect.stringContaining('changed to “7”') });
  await owner.send(SETTINGS, fieldsOf(asked, SETTINGS));
  expect(await getSite(database, 'shop')).toMatchObject({ ...merged, windowDays: 30 });
});

test("another site's form is neither carried out nor kept for after the login", async () => {
  const { serve, owner } = await setUp();
  const [path, fields] = ['/sites/shop/remove', { confirm: 'shop', once: 'x' }];
  const stranger = clientOf(serve.url);
  for (const headers of [
    {},
    { origin: 'https://shop.example' },
    { origin: 'null' },
    { 'sec-fetch-site': 'same-site' },
  ]) {
    expect((await owner.send(path, fields, headers)).status).toBe(403);
    expect((await stranger.send(path, fields, headers)).headers.get('location')).toBe('/login');
    const login = await stranger.send('/login', { ...fields, next: path, resend: '1' }, headers);
    expect(await login.text()).not.toContain('name="confirm"');
  }
  expect(await (await stranger.send(path, fields, { origin: serve.url })).text()).toContain('name="confirm"');
});
