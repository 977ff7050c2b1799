import { request } from 'node:http';
import { expect, test } from 'vitest';
import { addSite } from '../../../store/sites/index.js';
import { listen } from '../../helpers/collector.js';
import { act, PATIENCE } from '../stage.js';

const srcOf = (tag) => /src="([^"]+)"/.exec(tag)[1];
const withSrc = (tag, src) => tag.replace(srcOf(tag), src);
const withoutData = (tag) => tag.replace(/ data-[\w-]+(="[^"]*")?/g, '');
const withoutQuery = (tag) => tag.replace(/\?site=\w+/, '');
const injecting = (src) =>
  `document.body.append(Object.assign(document.createElement('script'), { src: '${src}' }))`;

/** Each gives the page's HTML for the tag, and may use the script's text as a plug-in would have fetched it. */
const WAYS = {
  stripped: withoutData,
  queryless: withoutQuery,
  copied: (tag) => withSrc(tag, '/cache/tracker.js?ver=7'),
  bundled: () => '<script src="/cache/all.js"></script>',
  inlined: (_, text) => `<script>${text}</script>`,
  encoded: (_, text) => `<script defer src="data:text/javascript;base64,${btoa(text)}"></script>`,
  module: (tag) => withoutData(tag).replace('defer', 'type="module"'),
  'queryless-module': (tag) => withoutQuery(tag).replace('defer', 'type="module"'),
  twice: (tag, text) => `${tag}${tag}<script>${text}</script>`,
  injected: (tag) => `<script>onload = () => setTimeout(() => ${injecting(srcOf(tag))})</script>`,
  // As loaders do that hold every script back until the page has loaded.
  delayed: (tag) =>
    `${tag.replace('defer', 'type="held"')}<script>onload = () => fetch('${srcOf(tag)}').then((got) => got.text()).then(eval)</script>`,
};

export function installingCases(stage) {
  const download = async ({ collector }, query) =>
    (await fetch(`${collector.url}/tracker.js${query}`)).text();

  test('works however the printed tag gets onto the page', async () => {
    const scene = await stage({ install: (tag, url) => WAYS[url.slice(1)](tag, text) });
    const text = await download(scene, `?site=${scene.name}`);
    scene.files['/cache/tracker.js?ver=7'] = text;
    scene.files['/cache/all.js'] = `'use strict';var self = {}, parent = 1\n${text}\nvar after = 2`;
    const expected = [];
    for (const way of Object.keys(WAYS)) {
      await scene.tab.goto(`${scene.origin}/${way}`);
      expected.push(`/${way}`);
      await scene.expectPages(expected);
    }
    expect(scene.requests.map(({ url }) => url)).toEqual(expected);
    expect(scene.messages).toEqual([]);
  });

  test('finds the collector from a copy that seems to be the original, and asks the site only once', async () => {
    const scene = await stage({ install: (tag) => withSrc(tag, '/cache/tracker.js') });
    scene.files['/cache/tracker.js'] = await download(scene, '');
    await scene.tab.goto(`${scene.origin}/a`);
    await scene.expectPages(['/a']);
    await expect.poll(() => scene.tab.evaluate('localStorage.length'), PATIENCE).toBe(0);
    await act(scene.tab, `history.pushState({}, '', '/b')`);
    await scene.expectPages(['/a', '/b']);
    expect(scene.requests.map(({ url }) => url)).toEqual(['/a', '/cache/beacon']);
  });

  test("keeps to a proxy's prefix, which the collector does not know", async () => {
    const scene = await stage({ install: (tag) => tag.replace(/127[\d.:]+/, `127.0.0.1:${port}/stats`) });
    const proxied = [];
    const port = await listen((from, to) => {
      proxied.push(from.url);
      const { method, headers } = from;
      const options = { method, headers: { ...headers, host: new URL(scene.collector.url).host } };
      const onward = request(scene.collector.url + from.url.slice('/stats'.length), options, (answer) =>
        answer.pipe(to.writeHead(answer.statusCode, answer.headers)),
      );
      from.pipe(onward.on('error', () => to.destroy()));
    });
    await scene.tab.goto(`${scene.origin}/a`);
    await scene.expectPages(['/a']);
    expect(proxied).toEqual([`/stats/tracker.js?site=${scene.name}`, '/stats/beacon']);
  });

  test('a copy keeps the settings of its address', async () => {
    const scene = await stage({ install: () => `<script>${text}</script>` });
    const text = await download(scene, `?site=${scene.name}&consent&debug&exclude=/admin/*,/*%3Fpreview=*`);
    await scene.tab.goto(`${scene.origin}/a`);
    await scene.expectMessage('Trailcast: no consent');
    await act(scene.tab, `history.pushState({}, '', '/b?preview=1'); trailcast.push('consent')`);
    await scene.expectMessage('Trailcast: excluded');
    await act(scene.tab, `history.pushState({}, '', '/c')`);
    await scene.expectPages(['/c']);
  });

  test('says in the console what is wrong, with no debug switch', async () => {
    const mistakes = {
      '/nameless': [(tag) => withoutData(withoutQuery(tag)), 'The tag names no site'],
      '/misnamed': [(tag) => tag.replaceAll(scene.name, 'shpo'), 'There is no site named "shpo"'],
      '/foreign': [(tag) => tag.replaceAll(scene.name, `${scene.name}x`), "This page's origin is not one of"],
      '/second': [(tag) => tag.replaceAll(scene.name, 'first') + tag, 'is ignored: first came first'],
      '/unreachable': [(tag) => ((scene.trouble.mode = 'down'), tag), /No collector answered at \S+\/beacon/],
    };
    const scene = await stage({ install: (tag, url) => mistakes[url][0](tag) });
    await addSite(scene.collector.database, { name: `${scene.name}x`, origins: ['https://other.example'] });
    for (const [path, [, message]] of Object.entries(mistakes)) {
      await scene.tab.goto(scene.origin + path);
      await scene.expectMessage(message);
      // What was refused is not sent again.
      if (path === '/foreign') expect(await scene.tab.evaluate('localStorage.length')).toBe(0);
    }
    expect(await scene.sessions()).toEqual([]);
  });
}
