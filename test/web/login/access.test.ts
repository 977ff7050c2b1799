import { analyze } from '#dist/analyzer/analyze.js';
import express from 'express';
import { expect, test, vi } from 'vitest';
import { addSite } from '../../../store/sites/index.js';
import { addToken, listTokens } from '../../../store/tokens/index.js';
import { ACCESS } from '../../../web/login/access.js';
import { publish } from '../../helpers/analysis.js';
import { trailcast } from '../../helpers/cli.js';
import { clientOf, logIn } from '../../helpers/dashboard.js';
import { visitsOf } from '../../helpers/goals.js';
import { startOwnService } from '../../helpers/own-service.js';
import { parsePage, textOf, within } from '../../helpers/page.js';

/** The service runs in this process, so that its Express app can be looked into. */
async function setUp() {
  const handle = vi.spyOn(express.application, 'handle');
  // Express keeps no path of a mounted router.
  const use = vi.spyOn(express.Router.prototype, 'use');
  const service = await startOwnService();
  const { url, database } = service;
  const owner = await logIn(service);
  const [app] = handle.mock.contexts;
  const mounts = new Map(
    use.mock.calls.filter(([path]) => typeof path === 'string').map(([path, router]) => [router, path]),
  );
  vi.restoreAllMocks();
  const delivery = { mailTo: ['ana@shop.example'] };
  for (const name of ['shop', 'blog'])
    await addSite(database, { name, origins: [`https://${name}.example`], delivery });
  const keyOf = async (kind, site?) => (await addToken(database, { name: 'a test', site }, kind)).key;
  const cookieOf = async (link) =>
    (await fetch(link, { redirect: 'manual' })).headers.get('set-cookie').split(';')[0];
  const guestOf = async (site) => cookieOf(`${url}/share/${await keyOf('link', site)}`);
  return { ...service, routes: routesOf(app.router, mounts), owner, keyOf, cookieOf, guestOf };
}

/** The gate is the one router that has a route for each line of the table, and is left out. */
function routesOf({ stack }, mounts, prefix = '') {
  const own = stack.flatMap(({ route }) => {
    if (!route) return [];
    const methods = Object.keys(route.methods).map((method) => method.replace('_', ''));
    return (methods.length > 9 ? ['all'] : methods).map(
      (method) => `${method.toUpperCase()} ${prefix}${route.path}`,
    );
  });
  if (String(own) === String(Object.keys(ACCESS))) return [];
  const routers = stack.filter(({ handle }) => handle.stack);
  const mountOf = ({ handle, slash }) => (slash ? '' : mounts.get(handle));
  return [...own, ...routers.flatMap((layer) => routesOf(layer.handle, mounts, prefix + mountOf(layer)))];
}

/** Who gets through, written apart from the table so that a slip in either shows. */
function expectedOf(route, everybody) {
  const tokens = ['owner', 'token for all', 'token'];
  if (/ \/(beacon|tracker|prefetch|healthz|api\/next|login|logout|share)/.test(route)) return everybody;
  if (!route.startsWith('GET')) return ['owner'];
  if (route === 'GET /metrics') return ['owner', 'token for all'];
  if (route === 'GET /api/v1/sites') return [...tokens, "another site's token"];
  if (/^GET \/api\/v1\/sites\/:site($|\/intake|\/sessions)/.test(route)) return tokens;
  if (/\/sites\/:site($|\/(traffic|explore|funnel|what-if|runs|data)\b)/.test(route))
    return [...tokens, 'guest'];
  return ['owner'];
}

test('every route has a decision, and lets through just those whom it is for', async () => {
  const { url, routes, owner, keyOf, guestOf, database } = await setUp();
  expect(routes.length).toBeGreaterThan(40);
  expect(routes.filter((route) => !(route in ACCESS))).toEqual([]);

  const bearer = (key) => ({ authorization: `Bearer ${key}` });
  const revoked = { cookie: await guestOf('shop') };
  await database.collection('tokens').deleteMany();
  const callers = {
    owner: { cookie: owner.cookie },
    'token for all': bearer(await keyOf('token')),
    token: bearer(await keyOf('token', 'shop')),
    "another site's token": bearer(await keyOf('token', 'blog')),
    guest: { cookie: await guestOf('shop') },
    "another site's guest": { cookie: await guestOf('blog') },
    "another site's link, renamed": { cookie: (await guestOf('blog')).replace('_blog=', '_shop=') },
    'a link as a token': bearer(await keyOf('link', 'shop')),
    'a link as a login': { cookie: `trailcast_login=${await keyOf('link', 'shop')}` },
    'a token as a link': { cookie: `trailcast_link_shop=${await keyOf('token', 'shop')}` },
    revoked,
    stranger: {},
  };
  for (const route of Object.keys(ACCESS)) {
    const [method, pattern] = route.replace('ALL', 'POST').split(' ');
    const path = pattern.replace(':site', 'shop').replace(/:\w+/g, 'x').replace(/[{}]/g, '');
    const isLetThrough = async (headers) => {
      // With no form token, the owner's posts pass the gate and then change nothing.
      const response = await fetch(url + path, { method, headers, redirect: 'manual' });
      const isTurnedAway = /^\/(api|metrics)/.test(path)
        ? [401, 403].includes(response.status)
        : response.headers.get('location')?.startsWith('/login') && path !== '/logout';
      await response.arrayBuffer();
      return !isTurnedAway;
    };
    const through = await Promise.all(Object.values(callers).map(isLetThrough));
    const names = Object.keys(callers);
    expect
      .soft(
        names.filter((_, index) => through[index]),
        route,
      )
      .toEqual(expectedOf(route, names));
  }
  expect((await owner.get('/sites/shop/undecided')).status).toBe(404);
});

test('a link leaks nowhere, sits beside other links and a login, and ends at once', async () => {
  const { url, env, database, logs, owner, cookieOf, guestOf } = await setUp();
  const link = (await trailcast(['share', 'add', 'marketing', '--site', 'shop'], { env })).stdout.trim();
  const key = link.split('/').at(-1);
  const opened = await fetch(link, { redirect: 'manual' });
  expect(Object.fromEntries(opened.headers)).toMatchObject({
    location: '/sites/shop',
    'cache-control': 'no-store',
    'referrer-policy': 'same-origin',
    'x-robots-tag': 'noindex, nofollow',
    'set-cookie': expect.stringMatching(/^trailcast_link_shop=.*HttpOnly; SameSite=Lax$/),
  });
  const cookies = `${await cookieOf(link)}; ${await guestOf('blog')}`;
  const guest = clientOf(url, cookies);
  const statuses = () =>
    Promise.all(['shop', 'blog'].map(async (site) => (await guest.get(`/sites/${site}`)).status));
  expect(await statuses()).toEqual([200, 200]);
  expect((await clientOf(url, `${cookies}; ${owner.cookie}`).get('/sites/shop/settings')).status).toBe(200);
  const stored = await database.collection('tokens').find().toArray();
  expect(JSON.stringify([stored, logs, await guest.text('/sites/shop')])).not.toContain(key);
  expect(await listTokens(database)).toEqual([]);

  const [id] = (await trailcast(['share', 'list'], { env })).stdout.split('\t');
  await owner.post(`/sites/shop/share/${id}/revoke`);
  expect(await statuses()).toEqual([303, 200]);
  expect(await (await fetch(link)).text()).toContain('has been revoked');
  await owner.post('/sites/blog/remove', { confirm: 'blog' });
  await addSite(database, { name: 'blog', origins: ['https://other.example'] });
  expect(await statuses()).toEqual([303, 303]);
});

test("a guest's pages offer only what a guest can open, before the first report and after it", async () => {
  const { url, database, owner, guestOf } = await setUp();
  await owner.post('/sites/shop/test-delivery');
  const guest = clientOf(url, await guestOf('shop'));
  async function browse() {
    const paths = new Set(['/sites/shop']);
    for (const path of paths) {
      const response = await guest.get(path);
      expect([303, 401, 403], path).not.toContain(response.status);
      const text = await response.text();
      expect(text, path).not.toMatch(/ana@shop|method="post"|data-site/);
      for (const { attribs } of within(parsePage(text), 'a'))
        if (/^\/(?!login)/.test(attribs.href)) paths.add(attribs.href.replace(/[?#].*/, ''));
    }
    return paths;
  }
  await browse();
  await publish(database, 'shop', await analyze({ sessions: visitsOf([9, '/ /a']) }, { workers: 0 }));
  expect([...(await browse())].filter((path) => path.endsWith('.csv')).length).toBeGreaterThan(10);
  const [tabs] = within(parsePage(await guest.text('/sites/shop')), '.tc-tabs');
  expect(within(tabs, 'a').map(textOf)).toEqual(['Report', 'Traffic', 'Explore', 'What if', 'Runs', 'Data']);
});
