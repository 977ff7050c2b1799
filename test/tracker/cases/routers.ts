import { build } from 'esbuild';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { act, PATIENCE, STILL_CLOCK } from '../stage.js';

const go = (path) => `history.pushState({}, '', '${path}')`;
const replace = (path) => `history.replaceState({}, '', '${path}')`;
const title = (text) => `document.title = '${text}'`;
const CLICK = 'document.body.click()';
const titled = ({ page, title }) => `${page} ${title}`;

async function bundleReactApp() {
  const { outputFiles } = await build({
    entryPoints: [join(import.meta.dirname, '../react-app.jsx')],
    bundle: true,
    minify: true,
    write: false,
    jsx: 'automatic',
    tsconfigRaw: {},
  });
  return outputFiles[0].text;
}

export function routersCases(stage) {
  /** Opens /a, and runs each step in a task of its own. */
  async function play(steps) {
    const scene = await stage({ head: () => STILL_CLOCK });
    await scene.tab.goto(`${scene.origin}/a`);
    for (const step of steps.flat()) await act(scene.tab, step);
    return scene;
  }

  test('gives each title to its own page, whenever it is set', async () => {
    const { expectViews } = await play([
      [go('/late'), `wait(900); ${title('Late')}`],
      [
        go('/loading'),
        title('Loading'),
        `wait(2000); ${title('Loaded')}`,
        `wait(9000); ${title('(1) Chat')}`,
      ],
      [`${title('With it')}; ${go('/together')}`],
      [`${CLICK}; ${title('Before it')}`, `wait(400); ${go('/guarded')}`],
      [go('/left-early'), `wait(400); ${go('/slow')}`, `wait(8000); ${title('Slow')}`],
      [go('/shared'), `wait(8000); ${go('/last')}; ${title('Last')}`],
    ]);
    await expectViews(titled, [
      '/a Page /a',
      '/late Late',
      '/loading Loaded',
      '/together With it',
      '/guarded Before it',
      '/left-early undefined',
      '/slow Slow',
      '/shared Slow',
      '/last Last',
    ]);
  });

  test("counts only where a router's redirects end", async () => {
    const { expectSteps } = await play([
      [`wait(1000); ${go('/old')}`, `wait(50); ${replace('/older')}`, `wait(50); ${replace('/new')}`],
      [`wait(1000); ${go('/account')}`, `trailcast.push({ event: 'denied' }); ${replace('/login')}`],
      [`wait(1000); ${CLICK}; ${go('/sale')}`, go('/offers')],
      // The visitor's own moves count, however quick.
      [`${CLICK}; ${replace('/offers/2')}`, `${CLICK}; ${go('/cart')}`],
    ]);
    await expectSteps([
      '>/a',
      '/a>/new',
      '/new>/login',
      '/login>/offers',
      '/offers>/offers/2',
      '/offers/2>/cart',
    ]);
  });

  test('counts no view for an address that a hash router leaves as the page loads', async () => {
    const { tab, origin, expectPages } = await stage({
      install: (tag) => `${STILL_CLOCK}${tag.replace('defer', '')}<script>${replace('#/home')}</script>`,
    });
    await tab.goto(`${origin}/`);
    await expectPages(['/#/home']);
  });

  test('follows a React Router app through links, redirects, a late title and Back', async () => {
    const { tab, origin, files, sessions, expectViews } = await stage({
      install: (tag) =>
        `<script>document.querySelector('title').remove()</script>${STILL_CLOCK}${tag}<div id="app"></div><script defer src="/app.js"></script>`,
    });
    files['/app.js'] = await bundleReactApp();
    const read = async (heading) => {
      await expect
        .poll(() => tab.evaluate(`document.querySelector('h1')?.innerText`), PATIENCE)
        .toBe(heading);
      await act(tab, '');
      await act(tab, 'wait(900)');
    };
    await tab.goto(`${origin}/?utm_source=letter`);
    await read('Home');
    await tab.click('#fern');
    await read('Loading');
    await act(tab, 'deliver()');
    await read('Fern');
    await tab.click('#account');
    await read('Log in');
    await tab.click('#old-help');
    await read('Help');
    await act(tab, 'history.back()');
    await read('Log in');
    await tab.click('#sale');
    await read('Offers');
    await tab.goto('about:blank');
    await expectViews(
      (view) => `${view.from ?? ''}>${titled(view)}`,
      [
        '>/home Home',
        '/home>/fern Fern',
        '/fern>/login Log in',
        '/login>/help Help',
        '/help>/login Log in',
        '/login>/offers Offers',
      ],
    );
    expect((await sessions())[0].source).toBe('letter');
  });
}
