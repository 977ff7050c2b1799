import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { act, follow, inEachBrowser, PATIENCE } from './stage.js';

test('is at most 2,700 bytes gzipped', () => {
  const bundle = readFileSync(new URL('../../dist/tracker.js', import.meta.url));
  expect(gzipSync(bundle).length).toBeLessThanOrEqual(2700);
});

const forbid = (owner, property) =>
  `Object.defineProperty(${owner}, '${property}', { get() { throw new Error('denied') }, set() { throw new Error('denied') } });`;
const NO_COOKIES = forbid('document', 'cookie');
const NO_STORAGE = forbid('window', 'localStorage') + forbid('window', 'sessionStorage');

inEachBrowser((stage) => {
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

  test('bounds what it holds back, and keeps the newest', async () => {
    const { tab, origin, name, trouble, sessions } = await stage();
    trouble.mode = 'busy';
    await tab.goto(`${origin}/a`);
    await tab.evaluate(async () => {
      for (let step = 0; step < 90; step++) {
        history.pushState({}, '', `/step-${step}`);
        await new Promise((resolve) => setTimeout(resolve, 5));
      }
    });
    expect(await tab.evaluate(`localStorage['_tc_${name}'].length`)).toBeLessThanOrEqual(12_000);
    trouble.mode = undefined;
    await follow(tab, 'b');
    const lastPages = async () => (await sessions())[0]?.views.slice(-40).map(({ page }) => page);
    const steps = Array.from({ length: 39 }, (_, index) => `/step-${51 + index}`);
    await expect.poll(lastPages, PATIENCE).toEqual([...steps, '/b']);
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
});
