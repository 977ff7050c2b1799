import { randomUUID } from 'node:crypto';
import { text as readText } from 'node:stream/consumers';
import { expect, onTestFinished } from 'vitest';
import { scriptTag } from '../../contract/site/index.js';
import { addSite } from '../../store/sites/index.js';
import { listen, startCollector, storedSessions } from '../helpers/collector.js';
import { freshDatabase, freshDatabaseUri } from '../helpers/database.js';

export const PATIENCE = { timeout: 20_000, interval: 20 };

/** The page's time passes only by `wait(ms)`, and by a tick at each look at the date, which keeps views in order. */
export const STILL_CLOCK = `<script>{
  let [date, waited] = [Date.now(), 1];
  Date.now = () => ++date + waited;
  performance.now = () => waited;
  wait = (ms) => void (waited += ms);
}</script>`;

/** For a browser whose driver passes on neither the console nor errors. */
const CONSOLE_RELAY = `<script>{
  const post = fetch.bind(window);
  const relay = (path) => (...words) => void post(path, { method: 'POST', body: words.join(' ') }).catch(() => {});
  console.info = console.warn = relay('/relay/message');
  addEventListener('error', ({ message }) => relay('/relay/error')(message));
  addEventListener('unhandledrejection', ({ reason }) => relay('/relay/error')(reason));
}</script>`;

/** Firefox lists its own notes on failed requests and refused cookies among the page's errors. */
const FIREFOX_NOTE = /^(Cross-Origin Request|Cookie “)/;

/** Opening a tab starts a process, so a test leaves its first one blank for the next. */
let spareTab;

/** Each stage has a site of its own, so one database serves them all. */
let databaseUri;

/**
 * A site with the tag on every page, a collector on another origin, and a tab. The site's pages link to
 * /a, /b and /c. `trouble.mode` makes the collector `down`, `busy` or `slow`. `install` may put something else
 * in the tag's place, and `files` holds scripts for the site to serve. Say `spoilsTab` where the driver
 * loses track of the tab, as after a crash or a page from a cache.
 */
export async function setStage(
  browser,
  {
    attributes = '',
    head = () => '',
    install = (tag) => tag,
    headers = () => ({}),
    hosts = ['localhost'],
    settings = {},
    spoilsTab = false,
  } = {},
) {
  const name = `s${randomUUID().slice(0, 8)}`;
  const trouble = { mode: undefined };
  const beacons = [];
  const collector = await startCollector({
    database: await freshDatabase((databaseUri ??= freshDatabaseUri())),
    intercept(request, response, pass) {
      if (request.url !== '/beacon') return pass();
      beacons.push(request.headers);
      if (trouble.mode === 'down') request.socket.destroy();
      else if (trouble.mode === 'busy') response.writeHead(503, { 'Access-Control-Allow-Origin': '*' }).end();
      else if (trouble.mode !== 'slow') pass();
    },
  });
  const tag = scriptTag(collector.url, name).replace('></', ` ${attributes}></`);
  const errors = [];
  const messages = [];
  const relayed = { '/relay/error': errors, '/relay/message': messages };
  const files = {};
  const requests = [];
  const port = await listen(async (request, response) => {
    const { url } = request;
    if (url in relayed) relayed[url].push(await readText(request));
    if (url in relayed || url === '/favicon.ico') return void response.writeHead(204).end();
    if (url in files)
      return void response.writeHead(200, { 'Content-Type': 'text/javascript' }).end(files[url]);
    requests.push({ url, headers: request.headers });
    const ownHeaders = headers(collector.url);
    const relay = browser.isMute && !ownHeaders['Content-Security-Policy'] ? CONSOLE_RELAY : '';
    const links = ['a', 'b', 'c'].map((to) => `<p><a id="${to}" href="/${to}">${to}</a>`).join('');
    response
      .writeHead(url === '/gone' ? 404 : 200, { 'Content-Type': 'text/html; charset=utf-8', ...ownHeaders })
      .end(`<!doctype html><title>Page ${url}</title>${relay}${head(url, tag)}${install(tag, url)}${links}`);
  });
  const origins = hosts.map((host) => `http://${host}:${port}`);
  await addSite(collector.database, { name, origins, ...settings });

  const watch = (opened) => {
    if (browser.isMute) return opened;
    opened.removeAllListeners('pageerror').removeAllListeners('console');
    opened.on('pageerror', (error) => FIREFOX_NOTE.test(error.message) || errors.push(error));
    return opened.on('console', (message) => messages.push(message.text()));
  };
  const newTab = async () => watch(await browser.newPage());
  const tab = watch(spareTab ?? (await browser.newPage()));
  spareTab = undefined;
  const tabsBefore = await browser.pages();
  onTestFinished(async ({ task }) => {
    const isSpoilt = spoilsTab || task.result.state === 'fail';
    for (const other of await browser.pages()) {
      if (other === tab ? isSpoilt : !tabsBefore.includes(other)) await other.close();
    }
    if (!isSpoilt) {
      await tab.goto('about:blank');
      await tab.bringToFront();
      spareTab = tab;
    }
    expect(errors).toEqual([]);
  });
  const sessions = () => storedSessions(collector.database, name);
  const expectViews = (describeView, ...expected) =>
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
    files,
    requests,
    messages,
    newTab,
    tab,
    sessions,
    /** Waits until exactly these sessions are stored, each as a list of what `describeView` gives. */
    expectViews,
    expectPages: (...expected) => expectViews(({ page }) => page, ...expected),
    /** Each view is written as `from>page`. */
    expectSteps: (...expected) => expectViews(({ from = '', page }) => `${from}>${page}`, ...expected),
    expectMessage: (pattern) => expect.poll(() => messages.join('\n'), PATIENCE).toMatch(pattern),
  };
}

export const follow = (tab, link) => Promise.all([tab.waitForNavigation(), tab.click(`#${link}`)]);

/** Runs code in the page, and lets the timers fire that it set, or that its changes to the document did. */
export async function act(tab, code) {
  await tab.evaluate(`${code}; new Promise((resolve) => setTimeout(() => setTimeout(resolve)))`);
}

/** What the page keeps in the browser under the site's name. */
export async function traces({ tab, name }) {
  const all = await tab.evaluate(
    `[...document.cookie.split('; '), ...Object.keys(localStorage), ...Object.keys(sessionStorage)]`,
  );
  return all.filter((entry) => entry.includes(name));
}

/** Waits until exactly these events are stored, each as its name, page, and detail or value. */
export const expectEvents = ({ sessions }, expected) =>
  expect
    .poll(
      async () =>
        (await sessions())
          .flatMap(({ events = [] }) => events)
          .map(({ name, page, detail, value }) => `${name} ${page} ${detail ?? value ?? ''}`.trim())
          .sort(),
      PATIENCE,
    )
    .toEqual(expected.toSorted());
