import { expect, test } from 'vitest';
import { SESSION_IDLE } from '../../../contract/session.js';
import { DAY } from '../../../support/time.js';
import { act, follow, PATIENCE, STILL_CLOCK, traces } from '../stage.js';

async function openInBackground({ tab, browser, origin }, link) {
  await tab.click(`#${link}`, { button: 'middle' });
  let opened;
  await expect
    .poll(async () => {
      for (const other of await browser.pages()) {
        const state = await other.evaluate('location.href + document.readyState').catch(() => '');
        if (state === `${origin}/${link}complete`) opened = other;
      }
      return opened !== undefined;
    }, PATIENCE)
    .toBe(true);
  return opened;
}

const cookieOf = async ({ browser, name }) =>
  (await browser.cookies()).find((cookie) => cookie.name === `_tc_${name}`);

export function sessionsCases(stage, engine) {
  // WebKit's driver can neither hide a window nor show a tab.
  const testWithTabs = test.skipIf(engine === 'WebKit');

  testWithTabs('counts tabs when they are shown, each as a step from the page that opened it', async () => {
    const scene = await stage();
    await scene.tab.goto(`${scene.origin}/a`);
    const b = await openInBackground(scene, 'b');
    const c = await openInBackground(scene, 'c');
    await scene.expectSteps(['>/a']);
    expect(scene.beacons).toHaveLength(1);
    await b.bringToFront();
    await scene.expectSteps(['>/a', '/a>/b']);
    await c.bringToFront();
    await scene.expectSteps(['>/a', '/a>/b', '/a>/c']);
  });

  test('keeps one session while a tab sits idle and another is in use', async () => {
    const scene = await stage();
    const { tab: idle, origin } = scene;
    await idle.goto(`${origin}/a`);
    const busy = await scene.newTab();
    await busy.goto(`${origin}/b`);
    // As it would be after 29 minutes.
    const { value } = await cookieOf(scene);
    await act(busy, `document.cookie = '_tc_${scene.name}=${value};max-age=60;path=/'`);
    await follow(busy, 'c');
    expect((await cookieOf(scene)).expires * 1000 - Date.now()).toBeGreaterThan(SESSION_IDLE - 30_000);
    await idle.bringToFront();
    await follow(idle, 'b');
    await scene.expectSteps(['>/a', '>/b', '/b>/c', '/a>/b']);
  });

  test('keeps one session across midnight', async () => {
    const untilMidnight = DAY - (Date.now() % DAY);
    const clockAt = (shift) => `<script>{ const now = Date.now; Date.now = () => now() + ${shift} }</script>`;
    const { tab, origin, expectPages } = await stage({
      head: (url) => clockAt(untilMidnight + (url === '/a' ? -60_000 : 1000)),
    });
    await tab.goto(`${origin}/a`);
    await follow(tab, 'b');
    await expectPages(['/a', '/b']);
  });

  testWithTabs(
    'starts another session after thirty idle minutes, with the page that is in view',
    async () => {
      const scene = await stage();
      const { tab, origin } = scene;
      await tab.goto(`${origin}/a`);
      await scene.expectPages(['/a']);
      const other = await scene.newTab();
      await expect.poll(() => scene.beacons, PATIENCE).toHaveLength(2);
      const { value, expires } = await cookieOf(scene);
      expect(Math.abs(expires * 1000 - Date.now() - SESSION_IDLE)).toBeLessThan(30_000);
      await tab.evaluate(`document.cookie = '_tc_${scene.name}=${value};max-age=0;path=/'`);
      await expect.poll(() => tab.evaluate('document.cookie'), PATIENCE).not.toContain(value);
      await other.close();
      await tab.bringToFront();
      await scene.expectPages(['/a'], ['/a']);
      await follow(tab, 'b');
      await scene.expectPages(['/a'], ['/a', '/b']);
    },
  );

  testWithTabs('counts only visible time as engaged', async () => {
    const { tab, origin, newTab, sessions } = await stage({ head: () => STILL_CLOCK });
    await tab.goto(`${origin}/a`);
    await act(tab, 'wait(600)');
    await newTab();
    await expect.poll(async () => (await sessions())[0]?.views[0].engagedMs, PATIENCE).toBe(600);
    await tab.evaluate('wait(1500)');
    await tab.bringToFront();
    await tab.waitForFunction('!document.hidden', { polling: 20 });
    await act(tab, 'wait(700)');
    await follow(tab, 'b');
    await expect.poll(async () => (await sessions())[0].views[0].engagedMs, PATIENCE).toBe(1300);
  });

  test.runIf(engine === 'Chromium')(
    'has stored the view and its time when a hidden page is killed',
    async () => {
      const { tab, origin, newTab, sessions, requests } = await stage({
        spoilsTab: true,
        head: () =>
          `${STILL_CLOCK}<script>onbeforeunload = onpagehide = () => void navigator.sendBeacon('/warned')</script>`,
      });
      await tab.goto(`${origin}/a`);
      await act(tab, 'wait(300)');
      await newTab();
      await tab.waitForFunction('document.hidden', { polling: 20 });
      const crashed = new Promise((resolve) => tab.once('error', resolve));
      (await tab.createCDPSession()).send('Page.crash').catch(() => {});
      await crashed;
      await expect.poll(async () => (await sessions())[0]?.views[0].engagedMs, PATIENCE).toBe(300);
      expect(requests.map(({ url }) => url)).toEqual(['/a']);
    },
  );

  test('joins subdomains in one session, and invents no step from a referrer cut to its origin', async () => {
    const { tab, origins, expectSteps } = await stage({
      hosts: ['www.site.localhost', 'shop.site.localhost'],
      attributes: 'data-domain="site.localhost"',
      head: () =>
        `<a id="shop">shop</a><script>shop.href = '//shop.site.localhost:' + location.port + '/cart'</script>`,
    });
    await tab.goto(`${origins[0]}/`);
    await follow(tab, 'a');
    await follow(tab, 'shop');
    await expectSteps(['>/', '/>/a', `>${origins[1].slice('http:'.length)}/cart`]);
  });

  test('keeps one session between www and the bare domain, in both directions, until consent is revoked', async () => {
    const scene = await stage({
      hosts: ['www.site.localhost', 'site.localhost'],
      head: (url) =>
        `<a id="twin">twin</a><script>twin.href = '//${url === '/a' ? '' : 'www.'}site.localhost:' + location.port + '${url === '/a' ? '/b' : '/c'}'</script>`,
    });
    const { tab, origin } = scene;
    await tab.goto(`${origin}/a`);
    await follow(tab, 'twin');
    await follow(tab, 'twin');
    await scene.expectSteps(['>/a', '>/b', '>/c']);
    expect(await tab.evaluate('document.cookie')).not.toContain('_tc:');
    await act(tab, `trailcast.push('revoke')`);
    expect(await traces(scene)).toEqual([]);
  });

  test("keeps the cookie to the page's host where the domain is refused", async () => {
    const { tab, origin, name, sessions, expectPages } = await stage({
      attributes: 'data-domain="example.com"',
    });
    await tab.goto(`${origin}/a`);
    await follow(tab, 'b');
    await expectPages(['/a', '/b']);
    expect(await tab.evaluate('document.cookie')).toContain(`_tc_${name}=${(await sessions())[0].id}`);
  });
}
