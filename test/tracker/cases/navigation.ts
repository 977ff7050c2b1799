import { expect, test } from 'vitest';
import { act, follow, PATIENCE, STILL_CLOCK } from '../stage.js';

export function navigationCases(stage, engine) {
  test('stores a walk with its titles, source, device and broken page', async () => {
    const { tab, origin, sessions, expectSteps, beacons } = await stage();
    await tab.goto(`${origin}/a?utm_source=Letter`);
    await follow(tab, 'b');
    await tab.goto(`${origin}/gone`);
    await expectSteps(['>/a', '/a>/b', '/b>/gone']);
    const [session] = await sessions();
    expect(session).toMatchObject({ source: 'letter', device: 'desktop' });
    expect(session.views[1].title).toBe('Page /b');
    // WebKit does not tell a page its status.
    const broken = session.views.filter(({ notFound }) => notFound).map(({ page }) => page);
    expect(broken).toEqual(engine === 'WebKit' ? [] : ['/gone']);
    expect(beacons.filter(({ cookie }) => cookie)).toEqual([]);
  });

  test('counts each move of a single-page app once', async () => {
    const { tab, origin, expectSteps } = await stage({ head: () => STILL_CLOCK });
    await tab.goto(`${origin}/a`);
    await act(tab, `history.replaceState({ scroll: 9 }, '', '/a'); history.pushState({}, '', '/b')`);
    await act(tab, `history.replaceState({}, '', '/between'); history.pushState({}, '', '/c')`);
    await act(tab, `wait(1000); history.replaceState({}, '', '/d')`);
    await tab.evaluate(`new Promise((resolve) => { onpopstate = resolve; history.go(-2); }).then(() => {})`);
    await expectSteps(['>/a', '/a>/b', '/b>/c', '/c>/d', '/d>/a']);
  });

  test('ignores anchors and sorting, and counts hash routes and identifying parameters', async () => {
    const { tab, origin, expectPages } = await stage({ settings: { keepParameters: ['Plant'] } });
    await tab.goto(`${origin}/a`);
    await expectPages(['/a']);
    await act(tab, `location.hash = '#section'`);
    await act(tab, `history.pushState({}, '', '/a?sort=price')`);
    await act(tab, `history.replaceState({}, '', '/a/#/')`);
    await act(tab, `location.hash = '#/cart'`);
    await act(tab, `location.hash = '#/cart?sort=name'`);
    await act(tab, `history.pushState({}, '', '/a?id=5')`);
    await act(tab, `history.pushState({}, '', '/a?id=5&sort=price')`);
    await act(tab, `history.pushState({}, '', '/a?id=6')`);
    await act(tab, `history.pushState({}, '', '/a?id=6&plant=fern')`);
    await expectPages(['/a', '/a#/cart', '/a?id=5', '/a?id=6', '/a?id=6&plant=fern']);
  });

  test('counts a move between queries with no name, where the site keeps them', async () => {
    const { tab, origin, expectMessage, expectSteps } = await stage({
      attributes: 'data-debug',
      settings: { keepParameters: ['/wiki?*'] },
    });
    await tab.goto(`${origin}/wiki?A`);
    // The collector's answer tells the tracker what the site keeps.
    await expectMessage('Trailcast: 200');
    await act(tab, `history.pushState({}, '', '/wiki?B')`);
    await expectSteps(['>/wiki?A', '/wiki?A>/wiki?B']);
  });

  test.runIf(engine === 'Chromium')('follows a router that uses the Navigation API', async () => {
    const { tab, origin, expectSteps } = await stage();
    await tab.goto(`${origin}/a`);
    await act(tab, `navigation.onnavigate = (event) => event.intercept(); navigation.navigate('/b')`);
    await expectSteps(['>/a', '/a>/b']);
  });

  const NOTES_RESTORE = `<script>onpageshow = (event) => event.persisted && fetch('/restored')</script>`;
  const wasRestored = (requests) => requests.some(({ url }) => url === '/restored');

  test('counts a return from the back/forward cache, and does not block that cache', async () => {
    const { tab, origin, requests, expectSteps } = await stage({
      head: () => NOTES_RESTORE,
      spoilsTab: true,
    });
    await tab.goto(`${origin}/c`);
    await follow(tab, 'a');
    await follow(tab, 'b');
    await tab.evaluate('setTimeout(() => history.back())');
    // A page that Firefox restores sees its own old sessionStorage, so the previous view is assumed.
    await expectSteps(['>/c', '/c>/a', '/a>/b', engine === 'Firefox' ? '>/a' : '/b>/a']);
    await expect.poll(() => wasRestored(requests), PATIENCE).toBe(true);
  });

  test('does not block that cache while the collector hangs', async () => {
    const { tab, origin, requests, trouble, expectPages } = await stage({
      head: () => NOTES_RESTORE,
      spoilsTab: true,
    });
    trouble.mode = 'slow';
    await tab.goto(`${origin}/a`);
    await follow(tab, 'b');
    trouble.mode = undefined;
    await tab.evaluate('setTimeout(() => history.back())');
    await expectPages(['/a', '/b', '/a']);
    await expect.poll(() => wasRestored(requests), PATIENCE).toBe(true);
  });

  // WebKit restores even such a page.
  test.skipIf(engine === 'WebKit')(
    'knows where Back came from when the page is loaded anew, and marks a reload',
    async () => {
      const { tab, origin, requests, expectSteps } = await stage({
        head: () =>
          `${NOTES_RESTORE}<script>onunload = () => {}; document.cookie = 'changed=' + Math.random()</script>`,
        headers: () => ({ 'Cache-Control': 'no-store' }),
      });
      await tab.goto(`${origin}/c`);
      await follow(tab, 'a');
      await follow(tab, 'b');
      await tab.goBack();
      await tab.reload();
      await expectSteps(['>/c', '/c>/a', '/a>/b', '/b>/a', '/a>/a']);
      expect(wasRestored(requests)).toBe(false);
    },
  );

  test.each(['origin', 'no-referrer'])('is not misled by the referrer policy %s', async (policy) => {
    const { tab, origin, expectSteps } = await stage({ headers: () => ({ 'Referrer-Policy': policy }) });
    await tab.goto(`${origin}/a`);
    await follow(tab, 'b');
    await expectSteps(['>/a', '/a>/b']);
  });

  // Puppeteer cannot wait for a navigation that was made ahead of time.
  const clickSoon = (tab) => tab.evaluate(`void setTimeout(() => b.click())`);
  const speculate = (rules) => (url) =>
    url === '/a'
      ? `<script type="speculationrules">${JSON.stringify(rules)}</script>`
      : `<script>addEventListener('DOMContentLoaded', () => fetch('/ran?prerendering=' + document.prerendering))</script>`;

  test.runIf(engine === 'Chromium')('counts a prerendered page only once it is shown', async () => {
    const { tab, origin, requests, beacons, expectSteps } = await stage({
      spoilsTab: true,
      head: speculate({ prerender: [{ urls: ['/b', '/c'] }] }),
    });
    await tab.goto(`${origin}/a`);
    const prerendered = () => requests.filter(({ url }) => url === '/ran?prerendering=true');
    await expect.poll(prerendered, PATIENCE).toHaveLength(2);
    await expectSteps(['>/a']);
    expect(beacons).toHaveLength(1);
    await clickSoon(tab);
    await expectSteps(['>/a', '/a>/b']);
    expect(requests.filter(({ url }) => url === '/b')).toHaveLength(1);
  });

  test.runIf(engine === 'Chromium')(
    'counts a prefetched page only once it is shown, and says so',
    async () => {
      const { tab, origin, requests, sessions, expectPages } = await stage({
        spoilsTab: true,
        head: speculate({ prefetch: [{ urls: ['/b', '/c'] }] }),
      });
      await tab.goto(`${origin}/a`);
      await expect
        .poll(() => requests.filter(({ headers }) => headers['sec-purpose']), PATIENCE)
        .toHaveLength(2);
      await clickSoon(tab);
      await expectPages(['/a', '/b']);
      expect((await sessions())[0].views.map(({ prefetched }) => prefetched)).toEqual([undefined, true]);
    },
  );
}
