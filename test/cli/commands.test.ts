import { exec } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { commandLine } from '../../cli/invocation.js';
import { scratchFolder, trailcast } from '../helpers/cli.js';
import { logIn } from '../helpers/dashboard.js';
import { freshDatabaseUri } from '../helpers/database.js';
import { parsePage, textOf, within } from '../helpers/page.js';
import { startCommand, startServe } from '../helpers/service.js';

const ROOT = join(import.meta.dirname, '../..');

/** As in a new terminal, which knows nothing of how the server was started. */
async function paste(command) {
  const env = { PATH: process.env.PATH, HOME: scratchFolder(), npm_config_offline: 'true' };
  return (await promisify(exec)(command, { env, cwd: env.HOME })).stdout;
}

test('the commands that are printed work as shown, on the same data, and the demo stays in its folder', async () => {
  const dataDir = join(scratchFolder(), "Ana's data");
  const env = { TRAILCAST_DATA_DIR: dataDir, TRAILCAST_LOGIN_SECRET: '', npm_config_local_prefix: ROOT };
  const { url } = await startServe({ env, args: ['--no-jobs'] });
  const loginPage = async (headers = {}) => (await fetch(`${url}/login`, { headers })).text();
  const command = textOf(within(parsePage(await loginPage()), 'code')[0]);
  expect(command).toContain('npx trailcast token reset-login --data-dir');
  const owner = await logIn({ url, secret: await paste(command) });
  expect(await loginPage({ 'x-forwarded-for': '203.0.113.9' })).not.toContain('--data-dir');

  await owner.post('/add-site', { address: 'shop.example' });
  const refusal = await trailcast(['site', 'tag', 'shpo'], { env: { ...env, npm_config_local_prefix: '' } });
  expect(await paste(/run "(.*)" to see/.exec(refusal.stderr)[1])).toContain('shop.example');

  const args = ['demo', '--port', '0', '--data-dir', dataDir];
  const demo = await startCommand(args, /the demo uses (.*) instead/, { MONGODB_URI: freshDatabaseUri() });
  await demo.stop('SIGKILL');
  expect(demo.match[1]).toBe(join(dataDir, 'demo'));
});

test('a command names its MongoDB, but never a password', () => {
  const lineFor = (mongodbUri) => commandLine('site list', { mongodbUri });
  expect(lineFor('mongodb://db/stats')).toMatch(/^MONGODB_URI=mongodb:\/\/db\/stats .* site list$/);
  for (const uri of ['mongodb://ana:hunter2@db', 'mongodb://db/?tlsCertificateKeyFilePassword=hunter2'])
    expect(lineFor(uri)).toMatch(/^MONGODB_URI=\$\{MONGODB_URI:\?\} /);
});

test('a command that needs data refuses a place that has none, and makes no folder', async () => {
  const folder = scratchFolder();
  const env = { TRAILCAST_DATA_DIR: join(folder, 'trailcast') };
  for (const line of ['token reset-login', `backup ${folder}/copy`, 'export views --site shop']) {
    const { code, stderr } = await trailcast(line.split(' '), { env });
    expect([code, stderr]).toEqual([1, expect.stringContaining(`no data in ${folder}/trailcast`)]);
  }
  expect(await trailcast(['site', 'list', '--json'], { env })).toMatchObject({ code: 0, stdout: '[]\n' });
  expect(readdirSync(folder)).toEqual([]);

  const other = { env: { MONGODB_URI: freshDatabaseUri() } };
  expect((await trailcast(['token', 'add', 'grafana'], other)).stderr).toContain('first data');
  expect((await trailcast(['token', 'reset-login'], other)).stderr).toContain('No server has run on');
});
