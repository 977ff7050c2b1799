import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { vi } from 'vitest';
import { findProgram } from './browser.js';
import { freePort } from './processes.js';

const isInstalled = ['WebKitWebDriver', 'Xvfb'].every((name) => findProgram([name]));

/** Under CI a missing WebKit fails its tests, so that they cannot go unrun for good. */
export const skipWebKit = !isInstalled && process.env.CI !== 'true';

const PATIENCE = { timeout: 20_000, interval: 10 };
const ELEMENT_ID = 'element-6066-11e4-a52e-4f735466cecf';
const ENTER = '\uE007';

/** A tab, with the few methods of Puppeteer's `Page` that the tracker's tests use. */
class Tab {
  constructor(driver, handle) {
    this.driver = driver;
    this.handle = handle;
  }

  /** WebDriver speaks to one tab at a time. */
  async command(method, path, body) {
    await this.bringToFront();
    return this.driver.command(method, path, body);
  }

  async bringToFront() {
    if (this.driver.front === this) return;
    await this.driver.command('POST', '/window', { handle: this.handle });
    this.driver.front = this;
  }

  goto = (url) => this.command('POST', '/url', { url });
  goBack = () => this.command('POST', '/back', {});
  reload = () => this.command('POST', '/refresh', {});

  async evaluate(code) {
    const script = 'return (0, eval)(arguments[0])';
    return (await this.command('POST', '/execute/sync', { script, args: [code] })) ?? undefined;
  }

  async element(selector) {
    const found = await this.command('POST', '/element', { using: 'css selector', value: selector });
    return `/element/${found[ELEMENT_ID]}`;
  }

  async click(selector) {
    await this.command('POST', `${await this.element(selector)}/click`, {});
  }

  async type(selector, text) {
    await this.command('POST', `${await this.element(selector)}/value`, { text: text.replace('\n', ENTER) });
  }

  /** To another address. WebDriver's click does not always wait, and a script run meanwhile may hang. */
  async waitForNavigation() {
    const before = await this.command('GET', '/url');
    await vi.waitUntil(async () => (await this.command('GET', '/url')) !== before, PATIENCE);
  }

  async close() {
    await this.command('DELETE', '/window');
    this.driver.tabs.delete(this.handle);
  }
}

/** WebKitGTK on a display of its own, driven by WebDriver requests, in the shape of Puppeteer's `Browser`. */
export async function launchWebKit() {
  if (!isInstalled) throw new Error('WebKit is required under CI; install webkit2gtk-driver and xvfb.');
  const display = spawn('Xvfb', ['-displayfd', '1', '-screen', '0', '800x600x24'], {
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  const [displayNumber] = await once(createInterface(display.stdout), 'line');
  const port = await freePort();
  const server = spawn('WebKitWebDriver', [`--port=${port}`], {
    stdio: 'ignore',
    env: {
      ...process.env,
      DISPLAY: `:${displayNumber}`,
      WEBKIT_DISABLE_COMPOSITING_MODE: '1',
      NO_AT_BRIDGE: '1',
    },
  });
  const stop = () => [server, display].forEach((child) => child.kill());

  async function request(method, path, body) {
    const response = await fetch(`http://127.0.0.1:${port}${path}`, { method, body: JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${method} ${path}: ${value.error} ${value.message}`);
    return value;
  }
  const { sessionId } = await vi
    .waitFor(() => request('GET', '/status'), PATIENCE)
    .then(() => request('POST', '/session', { capabilities: {} }))
    .catch((error) => {
      stop();
      throw error;
    });
  let lastCommand = Promise.resolve();
  const driver = {
    tabs: new Map(),
    front: undefined,
    /** One at a time, in the order given. */
    command(method, path, body) {
      const send = () => request(method, `/session/${sessionId}${path}`, body);
      return (lastCommand = lastCommand.then(send, send));
    },
  };
  const tabOf = (handle) =>
    driver.tabs.get(handle) ?? driver.tabs.set(handle, new Tab(driver, handle)).get(handle);
  const firstTab = tabOf(await driver.command('GET', '/window'));

  return {
    /** Its tabs tell of neither the console nor errors. */
    isMute: true,
    pages: async () => (await driver.command('GET', '/window/handles')).map(tabOf),
    async newPage() {
      if (!driver.tabs.has(driver.front?.handle)) await firstTab.bringToFront();
      // A new tab would stay hidden.
      const tab = tabOf((await driver.command('POST', '/window/new', { type: 'window' })).handle);
      await tab.bringToFront();
      return tab;
    },
    cookies: async () =>
      (await driver.command('GET', '/cookie')).map((cookie) => ({ ...cookie, expires: cookie.expiry })),
    close: () => driver.command('DELETE', '').finally(stop),
  };
}
