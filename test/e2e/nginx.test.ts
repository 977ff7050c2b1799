import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { get } from 'node:https';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { readSessions } from '../../store/sessions/index.js';
import { addSite } from '../../store/sites/index.js';
import { launchChromium } from '../helpers/browser.js';
import { freshDatabase } from '../helpers/database.js';
import { freePort } from '../helpers/processes.js';
import { startServe } from '../helpers/service.js';
import { makeCertificate } from '../helpers/tls.js';

const PATIENTLY = { timeout: 60_000 };
/** Under CI a missing nginx fails its tests, so that they cannot go unrun for good. */
const skipNginx = Boolean(spawnSync('nginx', ['-v']).error) && process.env.CI !== 'true';

const shipped = (name) => join(import.meta.dirname, '../../deploy', name);

/** Runs nginx on the shipped files, changing only their ports and certificate. */
function startNginx({ tlsPort, sitePort, collector }) {
  const { folder, tls } = makeCertificate();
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
    `daemon off; master_process off; pid ${folder}/pid; error_log ${folder}/log info; events {}
    http {
      access_log ${folder}/log; log_not_found off; default_type text/html; ${temporaries.join(' ')}
      ${proxy}
      server {
        listen 127.0.0.1:${sitePort};
        error_page 500 502 503 504 /50x.html;
        location = /50x.html { return 200; }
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
  return { ca: tls.cert, log: () => readFileSync(join(folder, 'log'), 'utf8') };
}

test.skipIf(skipNginx)(
  'behind nginx, the tracker works from both hosts and the dashboard from one',
  async () => {
    const [tlsPort, sitePort] = [await freePort(), await freePort()];
    const [stats, shop] = [`https://127.0.0.1:${tlsPort}`, `http://127.0.0.1:${sitePort}`];
    const args = ['--public-url', stats, '--trust-proxy', 'loopback'];
    const { url, secret, uri } = await startServe({ args });
    const database = await freshDatabase(uri);
    await addSite(database, { name: 'shop', origins: [shop] });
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
    const storedVisits = async () => {
      const visits = [];
      for await (const { views } of readSessions(database, 'shop'))
        visits.push(views.map(({ page }) => page));
      return visits;
    };
    await expect.poll(storedVisits, PATIENTLY).toEqual([['/own-domain', '/other-host']]);

    await tab.goto(stats);
    await tab.type('input[type=password]', secret);
    await Promise.all([tab.waitForNavigation(), tab.keyboard.press('Enter')]);
    expect(await tab.evaluate('document.body.innerText')).toContain('shop');
    expect(await browser.cookies()).toContainEqual(
      expect.objectContaining({ name: 'trailcast_login', secure: true }),
    );
    await tab.goto(`${stats}/add-site`);
    await tab.type('input[name=address]', 'localhost:1');
    await Promise.all([tab.waitForNavigation(), tab.keyboard.press('Enter')]);
    expect(tab.url()).toBe(`${stats}/sites/localhost`);
  },
);

test.skipIf(skipNginx)('with the collector down, nginx logs nothing about a visitor', async () => {
  const [tlsPort, sitePort] = [await freePort(), await freePort()];
  const { ca, log } = startNginx({ tlsPort, sitePort, collector: `127.0.0.1:${await freePort()}` });
  const headers = { referer: 'https://shop.example/private-page' };
  const statusOf = async (path) => (await fetch(`http://127.0.0.1:${sitePort}${path}`, { headers })).status;
  await expect.poll(() => statusOf('/trailcast/beacon'), PATIENTLY).toBe(502);
  expect(await statusOf('/trailcast/other')).toBe(404);
  const [response] = await once(get(`https://127.0.0.1:${tlsPort}/beacon`, { ca, headers }), 'response');
  expect(response.resume().statusCode).toBe(502);

  // The site's own requests are logged as before, and this one marks the end.
  await fetch(`http://127.0.0.1:${sitePort}/own-domain`);
  await expect.poll(log, PATIENTLY).toContain('/own-domain');
  expect(log()).not.toMatch(/private-page|beacon|trailcast\/other/);
});
