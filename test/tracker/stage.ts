import { randomUUID } from 'node:crypto';
import { afterAll, beforeAll, describe, expect, onTestFinished } from 'vitest';
import { addSite } from '../../store/sites/index.js';
import { launchChromium, launchFirefox, skipFirefox } from '../helpers/browser.js';
import { listen, startCollector, storedSessions } from '../helpers/collector.js';

export const PATIENCE = { timeout: 20_000, interval: 50 };

/** Declares the same tests for each browser. They are given a function that sets the stage. */
export function inEachBrowser(declare) {
  for (const [name, launch] of Object.entries({ Chromium: launchChromium, Firefox: launchFirefox })) {
    describe.skipIf(name === 'Firefox' && skipFirefox)(name, () => {
      let browser;
      beforeAll(async () => void (browser = await launch()));
      afterAll(() => browser?.close());
      declare((options) => setStage(browser, options), name === 'Chromium');
    });
  }
}

/**
 * A site with the tag on every page, a collector on another origin, and a tab. The site's pages link to
 * /a, /b and /c. `trouble.mode` makes the collector `down`, `busy` or `slow`.
 */
export async function setStage(
  browser,
  { attributes = '', head = () => '', headers = () => ({}), hosts = ['localhost'], settings = {} } = {},
) {
  const name = `s${randomUUID().slice(0, 8)}`;
  const trouble = { mode: undefined };
  const beacons = [];
  const collector = await startCollector({
    intercept(request, response, pass) {
      if (request.url !== '/beacon') return pass();
      beacons.push(request.headers);
      if (trouble.mode === 'down') request.socket.destroy();
      else if (trouble.mode === 'busy') response.writeHead(503, { 'Access-Control-Allow-Origin': '*' }).end();
      else if (trouble.mode !== 'slow') pass();
    },
  });
  const tag = `<script defer src="${collector.url}/tracker.js" data-site="${name}" ${attributes}></script>`;
  const requests = [];
  const port = await listen((request, response) => {
    const { url } = request;
    if (url === '/favicon.ico') return void response.writeHead(204).end();
    requests.push({ url, headers: request.headers });
    const links = ['a', 'b', 'c'].map((to) => `<p><a id="${to}" href="/${to}">${to}</a>`).join('');
    response
      .writeHead(url === '/gone' ? 404 : 200, {
        'Content-Type': 'text/html; charset=utf-8',
        ...headers(collector.url),
      })
      .end(`<!doctype html><title>Page ${url}</title>${head(url, tag)}${tag}${links}`);
  });
  const origins = hosts.map((host) => `http://${host}:${port}`);
  await addSite(collector.database, { name, origins, ...settings });

  const errors = [];
  const messages = [];
  const tabsBefore = await browser.pages();
  onTestFinished(async () => {
    for (const tab of await browser.pages()) if (!tabsBefore.includes(tab)) await tab.close();
    expect(errors).toEqual([]);
  });
  const newTab = async () => {
    const tab = await browser.newPage();
    // Firefox lists its own notes on failed requests among the page's errors.
    tab.on('pageerror', (error) => error.message.startsWith('Cross-Origin Request') || errors.push(error));
    tab.on('console', (message) => messages.push(message.text()));
    return tab;
  };
  const sessions = () => storedSessions(collector.database, name);
  const expectSessions = (describeView, expected) =>
    expect
      .poll(async () => (await sessions()).map(({ views }) => views.map(describeView)), PATIENCE)
      .toEqual(expected);
  return {
    browser,
    name,
    origins,
    origin: origins[0],
    collector,
    trouble,
    beacons,
    requests,
    messages,
    newTab,
    tab: await newTab(),
    sessions,
    /** Waits until exactly these sessions are stored, each as a list of pages. */
    expectPages: (...expected) => expectSessions(({ page }) => page, expected),
    /** The same, with each view written as `from>page`. */
    expectSteps: (...expected) => expectSessions(({ from = '', page }) => `${from}>${page}`, expected),
  };
}

export const follow = (tab, link) => Promise.all([tab.waitForNavigation(), tab.click(`#${link}`)]);

/** Runs code in the page, and lets the timers that it set fire. */
export async function act(tab, code) {
  await tab.evaluate(`${code}; new Promise((resolve) => setTimeout(resolve, 30))`);
}

/** What the page keeps in the browser under the site's name. */
export async function traces({ tab, name }) {
  const all = await tab.evaluate(
    `[...document.cookie.split('; '), ...Object.keys(localStorage), ...Object.keys(sessionStorage)]`,
  );
  return all.filter((entry) => entry.includes(name));
}
