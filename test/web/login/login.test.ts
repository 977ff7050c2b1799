import { expect, test } from 'vitest';
import { createFirstSecret, startLoginSession } from '../../../store/logins/index.js';
import { listSites } from '../../../store/sites/index.js';
import { trailcast } from '../../helpers/cli.js';
import { clientOf, logIn } from '../../helpers/dashboard.js';
import { freshDatabase } from '../../helpers/database.js';
import { startServe } from '../../helpers/service.js';

const SECRET = /Login secret: (\S+)/;

async function welcomeOf(serve) {
  await expect.poll(() => serve.stderr() + serve.stdout()).toContain('Dashboard:');
  return serve.stderr() + serve.stdout();
}

test('the secret is shown once, is shared by collectors, and can be replaced when lost', async () => {
  const first = await startServe({ env: { TRAILCAST_LOGIN_SECRET: '' } });
  const [, secret] = SECRET.exec(await welcomeOf(first));
  const second = await startServe({ env: first.env });
  expect(await welcomeOf(second)).not.toMatch(SECRET);

  const owner = await logIn({ url: first.url, secret });
  const elsewhere = clientOf(second.url, owner.cookie);
  const added = await elsewhere.send('/add-site', { token: await owner.formToken(), address: 'localhost:1' });
  expect(added.headers.get('location')).toBe('/sites/localhost');

  const database = await freshDatabase(first.uri);
  for (const name of ['login', 'loginPasses']) {
    const stored = JSON.stringify(await database.collection(name).find().toArray());
    expect(stored).not.toContain(secret);
    expect(stored).not.toContain(owner.cookie.split('=')[1]);
  }

  const { stdout } = await trailcast(['token', 'reset-login'], { env: first.env });
  expect((await owner.get('/')).status).toBe(303);
  await expect(logIn({ url: first.url, secret })).rejects.toThrow('403');
  expect((await (await logIn({ url: second.url, secret: stdout })).get('/')).status).toBe(200);
});

test('of processes that start together, one makes the secret', async () => {
  const database = await freshDatabase();
  const secrets = await Promise.all([1, 2, 3].map(() => createFirstSecret(database)));
  expect(secrets.filter(Boolean)).toHaveLength(1);
});

test('a secret from the environment keeps logins over a restart, until it changes', async () => {
  const first = await startServe();
  const { cookie } = await logIn(first);
  const same = await startServe({ env: first.env });
  expect((await clientOf(same.url, cookie).get('/')).status).toBe(200);
  const changed = await startServe({ env: { ...first.env, TRAILCAST_LOGIN_SECRET: 'another long secret' } });
  expect((await clientOf(changed.url, cookie).get('/')).status).toBe(303);
  await expect(startServe({ env: { TRAILCAST_LOGIN_SECRET: 'short' } })).rejects.toThrow('at least 12');
});

test('strangers see nothing, and forms need the token of their own login', async () => {
  const serve = await startServe();
  const stranger = clientOf(serve.url, 'trailcast_login=made-up');
  for (const path of ['/', '/tokens', '/sites/a', '/SITES/a/settings', '/sites/a/runs/latest/report.html'])
    expect((await stranger.get(path)).headers.get('location')).toMatch(/^\/login/);
  expect((await stranger.get('/api/v1/sites')).status).toBe(401);

  const [owner, other] = [await logIn(serve), await logIn(serve)];
  const address = 'localhost:1';
  expect((await stranger.send('/add-site', { address })).headers.get('location')).toBe('/login');
  expect((await owner.send('/add-site', { address })).status).toBe(403);
  expect((await owner.send('/add-site', { address, token: await other.formToken() })).status).toBe(403);
  expect(await listSites(await freshDatabase(serve.uri))).toEqual([]);

  await owner.post('/logout');
  expect((await owner.get('/')).status).toBe(303);
  expect((await other.get('/')).status).toBe(200);
});

test('the cookie suits plain http and a TLS proxy, and the login leads only to the dashboard', async () => {
  const { url, secret } = await startServe();
  const enter = async (next, headers = {}) =>
    (await clientOf(url).send('/login', { secret, next }, headers)).headers;
  const plain = await enter('/sites/a/runs');
  expect(plain.get('location')).toBe('/sites/a/runs');
  expect(plain.get('set-cookie')).toMatch(/HttpOnly; SameSite=Lax$/);
  expect((await enter('', { origin: 'https://stats.example.com' })).get('set-cookie')).toContain('Secure');
  for (const next of ['//example.com', 'https://example.com', '/\\example.com'])
    expect((await enter(next)).get('location')).toBe('/');
});

/** Sends wrong secrets all at once. Gives their statuses once so many have been answered. */
async function flood(urls, count, { answers, headersOf = (_index) => ({}) }) {
  const statuses = [];
  for (let index = 0; index < count; index++) {
    clientOf(urls[index % urls.length])
      .send('/login', { secret: 'no' }, headersOf(index))
      .then(
        ({ status }) => statuses.push(status),
        () => {},
      );
  }
  await expect.poll(() => statuses.length, { timeout: 30_000 }).toBeGreaterThanOrEqual(answers);
  return statuses;
}

const wrongOnes = (statuses) => statuses.filter((status) => status === 403).length;

test('a generated secret needs no limit, so nobody can keep the owner waiting', async () => {
  const serve = await startServe({ env: { TRAILCAST_LOGIN_SECRET: '' } });
  const [, secret] = SECRET.exec(await welcomeOf(serve));
  expect(wrongOnes(await flood([serve.url], 50, { answers: 50 }))).toBe(50);
  await logIn({ url: serve.url, secret });
});

test('guesses at a chosen secret are bounded over all collectors, and the owner gets past them', async () => {
  const first = await startServe();
  const second = await startServe({ env: first.env });
  const { url, secret } = first;
  const enter = (headers) => clientOf(url).send('/login', { secret }, headers);
  const known = (await enter()).headers.getSetCookie()[1].split(';')[0];
  expect((await clientOf(url, known.replace('known', 'login')).get('/')).status).toBe(303);

  const stranger = { 'x-forwarded-for': '198.51.100.7' };
  const statuses = await flood([url, second.url], 40, { answers: 37, headersOf: () => stranger });
  expect(wrongOnes(statuses)).toBeLessThan(13);
  // The stranger's queue stays full however slowly this test runs.
  const database = await freshDatabase(first.uri);
  await database
    .collection('loginAttempts')
    .updateOne({}, [{ $set: { expiresAt: { $add: ['$expiresAt', 60_000] } } }], { sort: { expiresAt: -1 } });
  expect((await enter(stranger)).status).toBe(429);
  expect((await enter({ ...stranger, cookie: 'trailcast_known=made-up' })).status).toBe(429);
  expect((await enter({ ...stranger, cookie: known })).status).toBe(303);
  // The proxy is not trusted, and adds the owner's address to whatever was sent.
  expect((await enter({ 'x-forwarded-for': '198.51.100.7, 203.0.113.9' })).status).toBe(303);

  const link = `/login/${await startLoginSession(database, 'link')}`;
  expect((await clientOf(url).get(link)).headers.get('set-cookie')).toContain('trailcast_login=');
  expect((await clientOf(url).get(link)).status).toBe(403);
  await Promise.all([first.stop('SIGKILL'), second.stop('SIGKILL')]);
});

test('forged addresses get no more guesses than a network has', async () => {
  const serve = await startServe();
  const headersOf = (index) => ({ 'x-forwarded-for': `10.0.${index}.1` });
  const checked = wrongOnes(await flood([serve.url], 80, { answers: 74, headersOf }));
  expect(checked).toBeLessThan(37);
  await serve.stop('SIGKILL');
});

test('after ten wrong secrets, an owner who cannot be told from the stranger waits a turn and gets in', async () => {
  const serve = await startServe();
  const started = Date.now();
  await flood([serve.url], 10, { answers: 10 });
  // Seven of the turn's ten seconds pass.
  await (
    await freshDatabase(serve.uri)
  )
    .collection('loginAttempts')
    .updateMany({}, [{ $set: { expiresAt: { $subtract: ['$expiresAt', 7000] } } }]);
  await logIn(serve);
  expect(Date.now() - started).toBeGreaterThan(2900);
});
