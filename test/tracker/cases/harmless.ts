import { expect, test } from 'vitest';
import { act, follow, PATIENCE } from '../stage.js';

const forbid = (owner, property) =>
  `Object.defineProperty(${owner}, '${property}', { get() { throw new Error('denied') }, set() { throw new Error('denied') } });`;
const NO_COOKIES = forbid('document', 'cookie');
const NO_STORAGE = forbid('window', 'localStorage') + forbid('window', 'sessionStorage');

export function harmlessCases(stage) {
  test.each([
    ['cookies', NO_COOKIES],
    ['storage', NO_STORAGE],
    ['cookies and storage', NO_COOKIES + NO_STORAGE],
  ])('joins the visit up where %s throw', async (_, code) => {
    const { tab, origin, expectSteps } = await stage({ head: () => `<script>${code}</script>` });
    await tab.goto(`${origin}/a`);
    await follow(tab, 'b');
    await act(tab, `history.pushState({}, '', '/c')`);
    await expectSteps(['>/a', '/a>/b', '/b>/c']);
  });

  test.each(['down', 'busy', 'slow'])('sends views later where the collector is %s', async (mode) => {
    const { tab, origin, name, trouble, sessions, expectSteps } = await stage();
    trouble.mode = mode;
    await tab.goto(`${origin}/a`);
    await follow(tab, 'b');
    expect(await sessions()).toEqual([]);
    trouble.mode = undefined;
    await follow(tab, 'c');
    await expectSteps(['>/a', '/a>/b', '/b>/c']);
    await expect.poll(() => tab.evaluate(`localStorage['_tc_${name}']`), PATIENCE).toBeUndefined();
  });

  test('leaves the page alone where a blocker makes fetch throw', async () => {
    const { tab, origin, expectPages } = await stage({
      head: (url) => (url === '/a' ? `<script>fetch = () => { throw new Error('blocked') }</script>` : ''),
    });
    await tab.goto(`${origin}/a`);
    await act(tab, `history.pushState({}, '', '/within')`);
    await follow(tab, 'b');
    await expectPages(['/a', '/within', '/b']);
  });

  const walkFar = (tab, steps, query) =>
    tab.evaluate(`(async () => {
      for (let step = 1; step <= ${steps}; step++) {
        history.pushState({}, '', '/step-' + step + '?${query}');
        document.title = '頁'.repeat(290) + step;
        await new Promise((resolve) => setTimeout(resolve));
      }
    })()`);
  const stepsFrom = (first, last) =>
    Array.from({ length: last - first + 1 }, (_, at) => `/step-${first + at}`);
  const LONG_QUERY = `filter=${'x'.repeat(1900)}`;

  test('keeps the newest sixty views through an outage, however long their addresses', async () => {
    const { tab, origin, name, trouble, beacons, expectPages } = await stage();
    trouble.mode = 'busy';
    await tab.goto(`${origin}/a`);
    await walkFar(tab, 70, LONG_QUERY);
    expect(await tab.evaluate(`JSON.parse(localStorage['_tc_${name}']).length`)).toBe(60);
    await expect.poll(() => beacons.length, PATIENCE).toBe(71);
    trouble.mode = undefined;
    await act(tab, `history.pushState({}, '', '/b')`);
    await expectPages([...stepsFrom(12, 70), '/b']);
    await expect.poll(() => tab.evaluate(`localStorage['_tc_${name}']`), PATIENCE).toBeUndefined();
    expect(Math.max(...beacons.map((headers) => headers['content-length']))).toBeLessThan(17_000);
  });

  test('leaves the page room for its own beacons while the collector hangs', async () => {
    const { tab, origin, trouble } = await stage();
    trouble.mode = 'slow';
    await tab.goto(`${origin}/a`);
    await walkFar(tab, 12, LONG_QUERY);
    expect(await tab.evaluate(`navigator.sendBeacon('/own', 'x'.repeat(20_000))`)).toBe(true);
  });

  test('holds views in memory where storage fills up', async () => {
    const { tab, origin, trouble, expectPages } = await stage({ hosts: ['full.localhost'] });
    trouble.mode = 'busy';
    await tab.goto(`${origin}/a`);
    await tab.evaluate(`for (let size = 2 ** 22; size > 16; size /= 2)
      try { localStorage[size] = 'x'.repeat(size) } catch {}`);
    await walkFar(tab, 3, LONG_QUERY);
    trouble.mode = undefined;
    await act(tab, `localStorage.clear(); history.pushState({}, '', '/b')`);
    await expectPages(['/a', ...stepsFrom(1, 3), '/b']);
  });

  test('works under a policy that allows only the collector', async () => {
    const { tab, origin, requests, expectPages } = await stage({
      headers: (collector) => ({
        'Content-Security-Policy': `default-src 'none'; script-src ${collector}; connect-src ${collector}; img-src 'self'; require-trusted-types-for 'script'; report-uri /violation`,
        'Cross-Origin-Embedder-Policy': 'require-corp',
      }),
    });
    await tab.goto(`${origin}/a`);
    await follow(tab, 'b');
    await expectPages(['/a', '/b']);
    expect(requests.map(({ url }) => url)).toEqual(['/a', '/b']);
  });
}
