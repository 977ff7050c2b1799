import { execFileSync, spawn } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { downloadMongod } from '../../store/local/download.js';
import { CLI, scratchFolder, trailcast } from '../helpers/cli.js';
import { processesWith } from '../helpers/processes.js';

const PATIENTLY = { timeout: 60_000 };
const writeScript = (path, body) => writeFileSync(path, `#!/bin/sh\n${body}\n`, { mode: 0o755 });

/** A machine with no mongod and no conda, and a stand-in for MongoDB's download host. */
async function bareMachine() {
  const folder = scratchFolder();
  mkdirSync(join(folder, 'build/bin'), { recursive: true });
  mkdirSync(join(folder, 'path'));
  writeScript(join(folder, 'build/bin/mongod'), `exec '${process.env.TRAILCAST_MONGOD}' "$@"`);
  const archive = execFileSync('tar', ['-cz', '-C', folder, 'build']);
  const host = { asked: [], behaviour: 'serve' };
  const server = createServer(({ url }, response) => {
    host.asked.push(url);
    const summed = host.behaviour === 'corrupt' ? 'other bytes' : archive;
    if (host.behaviour === 'forbid') response.writeHead(403).end();
    else if (host.behaviour === 'stall') response.writeHead(200, { 'content-length': 1000 }).write('start');
    else response.end(url.endsWith('.md5') ? createHash('md5').update(summed).digest('hex') : archive);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  const proxies = Object.keys(process.env).filter((name) => /proxy$/i.test(name));
  const env = {
    ...Object.fromEntries(proxies.map((name) => [name, ''])),
    MONGOMS_DOWNLOAD_MIRROR: `http://127.0.0.1:${server.address().port}`,
    MONGOMS_USE_HTTP: 'true',
    TRAILCAST_MONGOD: '',
    TRAILCAST_DATA_DIR: join(folder, 'data'),
    XDG_CACHE_HOME: folder,
    PATH: join(folder, 'path'),
  };
  const cache = join(folder, 'trailcast');
  return { host, env, folder, cached: () => (existsSync(cache) ? readdirSync(cache) : []) };
}

async function interrupt({ env, cached }, signal, hasBegun) {
  const child = spawn(process.execPath, [CLI, 'token', 'add', 'x'], { env: { ...process.env, ...env } });
  const closed = once(child, 'close');
  onTestFinished(() => child.kill('SIGKILL'));
  await expect.poll(() => cached().length > 0 && hasBegun(), PATIENTLY).toBe(true);
  child.kill(signal);
  expect(await closed).toEqual([null, signal]);
}

test('an interrupted download leaves nothing past the next one, which keeps stdout clean and happens once', async () => {
  const machine = await bareMachine();
  const { host, env, cached } = machine;
  host.behaviour = 'stall';
  await interrupt(machine, 'SIGINT', () => host.asked.length === 1);
  expect(cached()).toEqual([]);
  await interrupt(machine, 'SIGKILL', () => host.asked.length === 2);

  host.behaviour = 'serve';
  const { stdout, stderr } = await trailcast(['token', 'add', 'x'], { env });
  expect(stdout).toMatch(/^tc_\S+\n$/);
  expect(stderr).toContain('Downloading MongoDB');
  expect(cached()).toEqual(['mongodb-8.0']);
  host.behaviour = 'forbid';
  expect(await trailcast(['token', 'add', 'x', '--data-dir', scratchFolder()], { env })).toMatchObject({
    code: 0,
  });
});

test('an interrupted install from conda-forge leaves neither folder nor installer', async () => {
  const machine = await bareMachine();
  const work = `fs.mkdirSync(process.argv[1]); setTimeout(() => {}, 60000)`;
  writeScript(join(machine.env.PATH, 'micromamba'), `exec '${process.execPath}' -e '${work}' "$5"`);
  await interrupt(machine, 'SIGTERM', () => true);
  expect([machine.cached(), machine.host.asked]).toEqual([[], []]);
  await expect.poll(() => processesWith(machine.folder), { timeout: 10_000 }).toEqual([]);
});

test.each([
  ['forbid', /\.tgz answered 403: there is no build for this system, or a proxy forbids/],
  ['corrupt', /does not match its checksum/],
])('a host that is set to %s gives one sentence with the reason', async (behaviour, reason) => {
  const { host, env, cached } = await bareMachine();
  host.behaviour = behaviour;
  const { code, stdout, stderr } = await trailcast(['token', 'add', 'x'], { env });
  expect([code, stdout, cached()]).toEqual([1, '', []]);
  expect(stderr).toMatch(/\nerror: MongoDB 8.0 could not be installed .* set MONGODB_URI\.\n$/);
  expect(stderr).toMatch(reason);
});

test.each([
  ['arm64', { dist: 'debian', release: '12' }, 'aarch64-ubuntu2204'],
  ['arm64', { dist: 'raspbian', release: '13', id_like: ['debian'] }, 'aarch64-ubuntu2204'],
  ['arm64', { dist: 'ubuntu', release: '24.04', id_like: ['debian'] }, 'aarch64-ubuntu2404'],
  ['x64', { dist: 'debian', release: '12' }, 'x86_64-debian12'],
])('%s with %j asks for %s', async (arch, os, build) => {
  const { host, env, folder } = await bareMachine();
  for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
  onTestFinished(() => vi.unstubAllEnvs());
  await downloadMongod('8.0.23', folder, { arch, os: { os: 'linux', ...os } });
  expect(host.asked[0]).toBe(`/linux/mongodb-linux-${build}-8.0.23.tgz`);
});
