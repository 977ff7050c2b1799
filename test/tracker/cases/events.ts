import { expect, test } from 'vitest';
import { listen } from '../../helpers/collector.js';
import { act, expectEvents, follow, PATIENCE } from '../stage.js';

const push = (command) => `(window.trailcast ??= []).push(${JSON.stringify(command)})`;

export function eventsCases(stage, engine) {
  test('an event sent as the page unloads arrives once', async () => {
    // Added on load, the listener runs after the tracker's own.
    const onLeaving = `onload = () => addEventListener('pagehide', () => ${push({ event: 'left', value: 2 })})`;
    const scene = await stage({ head: () => `<script>${onLeaving}</script>` });
    const { tab, origin, name } = scene;
    await tab.goto(`${origin}/a`);
    await follow(tab, 'b');
    await scene.expectPages(['/a', '/b']);
    await expect.poll(() => tab.evaluate(`localStorage['_tc_${name}']`), PATIENCE).toBeUndefined();
    await expectEvents(scene, ['left /a 2']);
    // No later page can send this one again.
    await tab.goto('about:blank');
    await expectEvents(scene, ['left /a 2', 'left /b 2']);
    await scene.expectPages(['/a', '/b']);
  });

  test('captures downloads, outbound links, forms and marked elements, and nothing that was typed', async () => {
    const elsewhere = `http://127.0.0.1:${await listen((_, response) => response.end('Elsewhere'))}`;
    const body = `<body onclick="event.target.matches('.stay') && event.preventDefault(); event.stopPropagation()">
      <a class="stay" id="file" href="/prices.pdf">file</a> <a class="stay" id="made" href="/report" download>made</a>
      <a class="stay" id="mail" href="mailto:ann@example.com">mail</a> <a id="out" href="${elsewhere}/x?y=1">out</a>
      <button data-trailcast-event="signup"><b id="marked">Join</b></button>
      <form action="/find" data-trailcast-event="search" onsubmit="return false"><input id="field" name="name"></form>`;
    const scene = await stage({ head: () => body });
    const { tab, origin } = scene;
    await tab.goto(`${origin}/a`);
    for (const id of ['file', 'made', 'mail', 'marked', 'field']) await tab.click(`#${id}`);
    await tab.type('#field', 'typed\n');
    await follow(tab, 'out');
    await expectEvents(scene, [
      'download /a /prices.pdf',
      'download /a /report',
      'signup /a',
      'search /a',
      'form-submit /a /find',
      'outbound /a 127.0.0.1',
    ]);
    expect(JSON.stringify(await scene.sessions())).not.toContain('typed');
  });

  test('obeys consent and exclusions, and holds events while the collector is away', async () => {
    const queued = [{ event: 'early' }, null, 'consent', { event: 'queued' }].map(push).join(';');
    const scene = await stage({
      attributes: 'data-consent data-exclude="/admin"',
      head: () => `<script>${queued}</script>`,
    });
    const { tab, origin, trouble } = scene;
    trouble.mode = 'busy';
    await tab.goto(`${origin}/a`);
    await act(tab, `history.pushState({}, '', '/admin'); ${push({ event: 'private' })}`);
    trouble.mode = undefined;
    await act(tab, `history.pushState({}, '', '/b'); ${push({ event: 'last' })}`);
    await expectEvents(scene, ['queued /a', 'last /b']);
  });

  test('keeps the campaign that a page tidies away, and marks a route as not found', async () => {
    const { tab, origin, sessions } = await stage({
      head: () => `<script>history.replaceState({}, '', location.pathname)</script>`,
    });
    await tab.goto(`${origin}/a?utm_source=news&utm_medium=email&utm_campaign=spring`);
    await act(tab, `history.pushState({}, '', '/lost'); ${push('not-found')}`);
    await act(tab, `history.pushState({}, '', '/slow')`);
    await act(tab, push('not-found'));
    await act(tab, `history.pushState({}, '', '/b')`);
    const summary = async () =>
      (await sessions()).map(({ source, medium, campaign, views }) => [
        `${source} ${medium} ${campaign}`,
        ...views.map(({ page, notFound }) => (notFound ? `!${page}` : page)),
      ]);
    await expect.poll(summary, PATIENCE).toEqual([['news email spring', '/a', '!/lost', '!/slow', '/b']]);
  });

  test.runIf(engine === 'Chromium')("sends a prerendered page's event only once it is shown", async () => {
    const rules = `<script type="speculationrules">{"prerender": [{"urls": ["/b", "/c"]}]}</script>`;
    const onLoad = `<script>onload = () => { ${push({ event: 'seen' })}; fetch('/ran') }</script>`;
    const scene = await stage({ head: (url) => (url === '/a' ? rules : onLoad), spoilsTab: true });
    await scene.tab.goto(`${scene.origin}/a`);
    await expect.poll(() => scene.requests.filter(({ url }) => url === '/ran'), PATIENCE).toHaveLength(2);
    await scene.tab.evaluate(`setTimeout(() => document.getElementById('b').click())`);
    await expectEvents(scene, ['seen /b']);
  });
}
