import { expect, test } from 'vitest';
import { listen } from '../../helpers/collector.js';
import { act, expectEvents, follow, PATIENCE } from '../stage.js';

const frame = (src, style = '') => `<iframe src="${src}" style="${style}"></iframe>`;
const covering = (width) => `position: fixed; inset: 0; border: 0; width: ${width}%; height: 100%`;

/** Somebody else's page. */
const serveElsewhere = async (html) =>
  `http://127.0.0.1:${await listen((_, response) => response.setHeader('Content-Type', 'text/html').end(html()))}`;

export function framesCases(stage) {
  test("counts no view for the site's own frames, at any depth, and gives their events to the page", async () => {
    const elsewhere = await serveElsewhere(() => frame(`${scene.origin}/returned`));
    const pages = {
      '/': frame('/widget') + frame(elsewhere),
      '/widget': `${frame('/inner')}<button id="join" data-trailcast-event="join"></button>`,
      '/inner': `<script>(window.trailcast ??= []).push({ event: 'inner', value: 3 }, 'not-found')</script>`,
      '/returned': `<script>(window.trailcast ??= []).push({ event: 'paid' })</script>`,
    };
    const scene = await stage({ head: (url) => pages[url] ?? '' });
    const { tab } = scene;
    await tab.goto(`${scene.origin}/`);
    await act(tab, `frames[0].history.replaceState({}, '', '/widget/2'); frames[0].join.click()`);
    await expectEvents(scene, ['inner / 3', 'join /', 'paid /']);
    await follow(tab, 'a');
    await scene.expectSteps(['>/', '/>/a']);
    expect((await scene.sessions())[0].views[0].notFound).toBeUndefined();
  });

  test("a frame's events wait on its page's consent, which the frame can give", async () => {
    const scene = await stage({
      attributes: 'data-consent',
      head: (url) => (url === '/' ? frame('/banner') : ''),
    });
    await scene.tab.goto(`${scene.origin}/`);
    for (const command of [`{ event: 'before' }`, `'consent'`, `{ event: 'after' }`])
      await act(scene.tab, `frames[0].trailcast.push(${command})`);
    await expectEvents(scene, ['after /']);
    await scene.expectPages(['/']);
  });

  test("counts no view for a frame from another of the site's origins", async () => {
    const scene = await stage({
      hosts: ['www.site.localhost', 'shop.site.localhost'],
      head: (url) => (url === '/' ? frame(`${scene.origins[1]}/widget`) : ''),
    });
    await scene.tab.goto(`${scene.origin}/`);
    await expect.poll(() => scene.beacons, PATIENCE).toHaveLength(2);
    await follow(scene.tab, 'a');
    await scene.expectSteps(['>/', '/>/a']);
  });

  test("follows a site that lives in somebody else's frame", async () => {
    const moveOn = `<script>onmessage = () => document.getElementById('b').click()</script>`;
    const scene = await stage({ head: (url) => (url === '/a' ? moveOn + frame('/widget') : '') });
    await scene.tab.goto(await serveElsewhere(() => frame(`${scene.origin}/a`)));
    await scene.expectPages(['/a']);
    await act(scene.tab, `frames[0].postMessage('', '*')`);
    await scene.expectSteps(['>/a', '/a>/b']);
  });

  test("leaves out an editor's preview and says so, but counts a frame that stands for the page", async () => {
    const shells = {
      '/editor': frame('/draft', covering(75)),
      '/shell': frame('/inside', covering(100)),
      '/frameset': '<frameset cols="20%,*"><frame src="/menu"><frame src="/main"></frameset>',
      '/portal': frame('/asked'),
    };
    const scene = await stage({
      install: (tag, url) => shells[url] ?? (url === '/asked' ? tag.replace('defer', 'data-frame') : tag),
    });
    await scene.tab.goto(`${scene.origin}/editor`);
    await scene.expectMessage('A frame is no view');
    for (const shell of ['/shell', '/frameset', '/portal']) await scene.tab.goto(scene.origin + shell);
    await scene.expectPages(['/inside', '/main', '/asked']);
  });
}
