import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readFileSync, renameSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';
import { sampleSite, simulate } from '../../demo/index.js';
import { scratchFolder } from '../helpers/cli.js';
import { freshDatabaseUri } from '../helpers/database.js';

const CHECKOUT = join(import.meta.dirname, '../..');
const run = promisify(execFile);

/** Unpacks the tarball as npm would, with links to its declared dependencies alone, so no registry is needed. */
async function install(folder) {
  // `npm pack` runs `prepare` whatever it is told, and a rebuild would disturb the tests that run meanwhile.
  const env = { ...process.env, npm_config_script_shell: 'true' };
  const { stdout } = await run('npm', ['pack', '--json', '--pack-destination', folder], {
    cwd: CHECKOUT,
    env,
  });
  await run('tar', ['-xzf', JSON.parse(stdout)[0].filename], { cwd: folder });
  const home = join(folder, 'node_modules/trailcast');
  mkdirSync(dirname(home));
  renameSync(join(folder, 'package'), home);
  const { dependencies, bin } = JSON.parse(readFileSync(join(home, 'package.json'), 'utf8'));
  for (const name of Object.keys(dependencies)) {
    const link = join(folder, 'node_modules', name);
    mkdirSync(dirname(link), { recursive: true });
    symlinkSync(join(CHECKOUT, 'node_modules', name), link);
  }
  return join(home, bin.trailcast);
}

test('the packed package does its job outside the checkout', async () => {
  const cwd = scratchFolder();
  const cli = await install(cwd);
  const env = { ...process.env, MONGODB_URI: freshDatabaseUri() };
  const trailcast = (...args) => run(process.execPath, [cli, ...args], { cwd, env });
  const site = sampleSite();
  const rows = [...simulate(site, { sessions: 1500 })].flatMap(({ id, views }) =>
    views.map(({ time, page }) => `${id},${new Date(time).toISOString()},${page}`),
  );
  writeFileSync(join(cwd, 'views.csv'), ['session,time,url', ...rows].join('\n'));
  writeFileSync(join(cwd, 'pages.jsonl'), site.pages.map((page) => JSON.stringify(page)).join('\n'));

  await trailcast('analyze', 'views.csv', '--pages', 'pages.jsonl', '--out', 'run', '--workers', '2');
  const report = JSON.parse(readFileSync(join(cwd, 'run/report.json'), 'utf8'));
  expect(report.data.sessions).toBe(1500);
  expect(report.forecast.journeys.length).toBeGreaterThan(5);
  expect(readFileSync(join(cwd, 'run/report.html'), 'utf8')).toContain('The rose garden');

  const library = `import { loadPredictor } from 'trailcast'; import { readFileSync } from 'node:fs';
    const model = readFileSync('run/model.bin');
    console.log(JSON.stringify(loadPredictor(model)(['/weddings'], 1)));`;
  const predicted = await run(process.execPath, ['--input-type=module', '-e', library], { cwd });
  expect(JSON.parse(predicted.stdout)[0].url).toMatch(/^\/weddings\//);

  const serve = spawn(process.execPath, [cli, 'serve', '--port', '0'], {
    cwd,
    env,
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  const closed = once(serve, 'close');
  onTestFinished(() => (serve.kill(), closed));
  const [url] = /http\S+/.exec(String(await Promise.race([once(serve.stdout, 'data'), closed])));
  expect(await (await fetch(`${url}/tracker.js`)).text()).toContain('pagehide');
  expect((await fetch(`${url}/login`)).status).toBe(200);
});
