import { describe, expect, it } from 'vitest';
import { BROWSER, line, NOON, read, readFilesAt, recorded, times } from './support.js';

const SITE = 'https://example.com';
const MENU = ['/about', '/prices', '/blog'];
const from = (page) => ({ referrer: SITE + page });

// Chromium browsed a Next.js 15 site behind nginx. The comments say what each visitor did.
it("finds the clicks among a real Next.js site's prefetches", async () => {
  const { sessions } = await readFilesAt([recorded('next')]);
  const routes = sessions.map(({ views }) => views.map(({ page }) => page).join(' '));
  expect(routes.toSorted()).toEqual([
    // Three left at once, scrolled or hovered. Three clicked on prefetched pages that asked for nothing more.
    ...times(6, () => '/'),
    // It went on to /prices, which likewise left no trace.
    '/ /blog /post/2',
    '/ /dyn',
    // With Back in between.
    '/blog /post/1 /post/3',
    '/old/a',
    '/old/a /old/b /old/ssr',
  ]);
});

describe.each([
  ['Next.js', (page) => `${page}?_rsc=1x0`],
  ['an exported Next.js site', (page) => `${page}.txt?_rsc=1x0`],
  ['Remix', (page) => `${page}?_data=routes%2Fx`],
  ['React Router', (page) => `${page}.data?_routes=root`],
  ['SvelteKit', (page) => `${page}/__data.json?x-sveltekit-invalidated=01`],
  ['Nuxt', (page) => `${page}/_payload.json?0b6c1f2e-5d1a-4c8e-9f3b-7a2d4e6f8a1c`],
  ['Gatsby', (page) => `/page-data${page}/page-data.json`],
])('with %s', (_, dataOf) => {
  const landing = [line(0, '/'), ...MENU.map((page) => line(1, dataOf(page), from('/')))];

  it('a prefetch is no view', async () => {
    const { pages, dropped } = await read(landing);
    expect([pages, dropped]).toEqual([[['/']], { prefetch: 3 }]);
  });

  it('a click is one', async () => {
    const { sessions } = await read([
      ...landing,
      line(20, dataOf('/prices'), from('/')),
      line(20, dataOf('/prices'), from('/')),
      line(21, dataOf('/terms'), from('/prices')),
      line(50, dataOf('/prices'), from('/prices')),
    ]);
    expect(sessions[0].views).toEqual([
      { page: '/', time: NOON },
      { page: '/prices', from: '/', time: NOON + 20_000 },
    ]);
  });

  it("a prefetched page counts once its images are asked for, but not by another site's referrer", async () => {
    const { sessions } = await read([
      ...landing,
      line(30, '/team.jpg', from('/about')),
      line(31, '/office.jpg', from('/about')),
      line(60, '/sale', { referrer: 'https://other.example/blog' }),
    ]);
    expect(sessions[0].views.slice(1)).toEqual([
      { page: '/about', from: '/', time: NOON + 30_000 },
      { page: '/sale', time: NOON + 60_000 },
    ]);
  });
});

it('takes no page full of links for a crawler', async () => {
  const links = times(40, (index) => line(1, `/post/${index}?_rsc=a`, from('/')));
  expect((await read([line(0, '/'), ...links])).pages).toEqual([['/']]);
});

it('believes a logged header, and still finds the page that was then opened', async () => {
  const entry = (seconds, path, more) =>
    JSON.stringify({ time: NOON + seconds * 1000, ip: '192.0.2.1', path, user_agent: BROWSER, ...more });
  const { pages } = await read([
    entry(0, '/'),
    entry(10, '/cart?_rsc=a', { ...from('/'), http_next_router_prefetch: '1' }),
    entry(20, '/prices', { ...from('/'), http_sec_purpose: 'prefetch' }),
    entry(40, '/cart?_rsc=b', {
      ...from('/prices'),
      http_sec_fetch_dest: 'empty',
      sent_http_content_type: 'text/x-component',
    }),
  ]);
  expect(pages).toEqual([['/', '/prices', '/cart']]);
});

it('tells plain prefetches from tabs by their haste', async () => {
  const opening = (pace) => [line(0, '/'), ...MENU.map((page, at) => line(1 + at * pace, page, from('/')))];
  expect((await read([...opening(0), line(40, '/cart', from('/blog'))])).pages).toEqual([
    ['/', '/blog', '/cart'],
  ]);
  expect((await read(opening(2))).pages).toEqual([['/', ...MENU]]);
});
