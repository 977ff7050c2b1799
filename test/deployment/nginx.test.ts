import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { withDatabase } from '../../cli/database.js';
import { readSessions } from '../../store/sessions/index.js';
import { addSite } from '../../store/sites/index.js';
import { launchChromium } from '../helpers/browser.js';
import { scratchFolder } from '../helpers/cli.js';
import { freePort } from '../helpers/processes.js';
import { startServe } from '../helpers/service.js';
import { PATIENTLY } from './servers.js';

const shipped = (name) => join(import.meta.dirname, '../../deploy', name);

/** Runs nginx on the shipped files, changing only their ports and certificate. */
function startNginx({ tlsPort, sitePort, collector }) {
  const folder = scratchFolder();
  const certificate =
    'req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -keyout privkey.pem -out fullchain.pem';
  execFileSync('openssl', certificate.split(' '), { cwd: folder, stdio: 'ignore' });
  const proxy = readFileSync(shipped('nginx.conf'), 'utf8')
    .replace('127.0.0.1:4747', collector)
    .replace('listen 443', `listen 127.0.0.1:${tlsPort}`)
    .replaceAll('/etc/letsencrypt/live/stats.example.com', folder);
  const page = (src) => `return 200 '<script defer src="${src}" data-site="shop"></script>';`;
  const temporaries = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map(
    (kind) => `${kind}_temp_path ${folder};`,
  );
  writeFileSync(
    join(folder, 'nginx.conf'),
    `daemon off; master_process off; pid ${folder}/pid; events {}
    http {
      access_log off; log_not_found off; default_type text/html; ${temporaries.join(' ')}
      ${proxy}
      server {
        listen 127.0.0.1:${sitePort};
        location ~ \\.js$ { return 404; }
        location = /own-domain { ${page('/trailcast/tracker.js')} }
        location = /other-host { ${page(`https://127.0.0.1:${tlsPort}/tracker.js`)} }
        include ${shipped('nginx-own-domain.conf')};
      }
    }`,
  );
  const nginx = spawn('nginx', ['-e', 'stderr', '-c', join(folder, 'nginx.conf')], { stdio: 'inherit' });
  const exited = once(nginx, 'exit');
  onTestFinished(() => (nginx.kill(), exited));
}

test('behind nginx, the tracker works from both hosts and the dashboard from one', async () => {
  const [tlsPort, sitePort, dataDir] = [await freePort(), await freePort(), scratchFolder()];
  const [stats, shop] = [`https://127.0.0.1:${tlsPort}`, `http://127.0.0.1:${sitePort}`];
  const args = ['--public-url', stats, '--trust-proxy', 'loopback'];
  const { url, secret } = await startServe({ env: { TRAILCAST_DATA_DIR: dataDir }, args });
  await withDatabase({ dataDir }, (database) => addSite(database, { name: 'shop', origins: [shop] }));
  startNginx({ tlsPort, sitePort, collector: new URL(url).host });
  const statusOf = async (path) => (await fetch(shop + path, { redirect: 'manual' })).status;
  await expect.poll(() => statusOf('/trailcast/tracker.js'), PATIENTLY).toBe(200);
  expect(await statusOf('/trailcast/api/next?site=shop&page=/')).toBe(200);
  for (const path of ['', 'login', 'metrics', 'api/v1/sites'])
    expect(await statusOf(`/trailcast/${path}`)).toBe(404);

  const browser = await launchChromium(['--ignore-certificate-errors']);
  onTestFinished(() => browser.close());
  const tab = await browser.newPage();
  await tab.goto(`${shop}/own-domain`, { waitUntil: 'networkidle0' });
  await tab.goto(`${shop}/other-host`, { waitUntil: 'networkidle0' });
  const storedVisits = () =>
    withDatabase({ dataDir }, async (database) => {
      const visits = [];
      for await (const { views } of readSessions(database, 'shop'))
        visits.push(views.map(({ page }) => page));
      return visits;
    });
  await expect.poll(storedVisits, PATIENTLY).toEqual([['/own-domain', '/other-host']]);

  await tab.goto(stats);
  await tab.type('input[type=password]', secret);
  await Promise.all([tab.waitForNavigation(), tab.keyboard.press('Enter')]);
  expect(await tab.evaluate('document.body.innerText')).toContain('shop');
  expect(await browser.cookies()).toContainEqual(
    expect.objectContaining({ name: 'trailcast_login', secure: true }),
  );
});
