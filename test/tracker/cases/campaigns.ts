import { expect, test } from 'vitest';
import { act, follow, PATIENCE, STILL_CLOCK } from '../stage.js';

const TIDY = `<script>history.replaceState({}, '', location.pathname)</script>`;

export function campaignsCases(stage) {
  const expectVisits = ({ sessions }, expected) =>
    expect
      .poll(async () => (await sessions()).map(({ source, views }) => `${source} ${views[0].page}`), PATIENCE)
      .toEqual(expected);

  test('keeps tags wherever they stood, and however the page lost them', async () => {
    const consent = `trailcast.push('consent')`;
    const tidy = `history.replaceState({}, '', '/a')`;
    const arrivals = [
      ['/tidied?utm_source=query', consent, 'query /tidied'],
      ['/tidied?lang=en#/cart?utm_source=route', consent, 'route /tidied'],
      ['/a#utm_source=anchor', consent, 'anchor /a'],
      ['/b#prices?gclid=1', consent, 'google.com /b'],
      [`/c?filter=${'x'.repeat(2100)}&utm_source=far`, consent, 'far /c'],
      ['/d#/cart?utm_source=late', `${tidy}; ${consent}`, 'late /a'],
    ];
    const scene = await stage({
      attributes: 'data-consent',
      head: (url) => (url.startsWith('/tidied') ? TIDY : ''),
    });
    const expected = [];
    for (const [address, code, visit] of arrivals) {
      await scene.tab.goto(scene.origin + address);
      await act(scene.tab, code);
      expected.push(visit);
      await expectVisits(scene, expected);
      await act(scene.tab, `trailcast.push('revoke')`);
    }
  });

  test('keeps the tags of the landing page where consent comes on the next', async () => {
    const scene = await stage({ attributes: 'data-consent' });
    await scene.tab.goto(`${scene.origin}/a?utm_source=letter`);
    await follow(scene.tab, 'b');
    await act(scene.tab, `trailcast.push('consent')`);
    await expectVisits(scene, ['letter /b']);
  });

  test("keeps the tags that a router's redirect drops", async () => {
    const scene = await stage({ head: () => STILL_CLOCK });
    await scene.tab.goto(`${scene.origin}/?utm_source=letter`);
    await act(scene.tab, `history.replaceState({}, '', '/en')`);
    await expectVisits(scene, ['letter /en']);
  });

  test('sends nothing of an anchor but its tags', async () => {
    const { tab, origin, name, trouble } = await stage();
    trouble.mode = 'busy';
    await tab.goto(`${origin}/a#access_token=hush&utm_source=letter`);
    const unsent = await tab.evaluate(`localStorage['_tc_${name}']`);
    expect(unsent).toContain('utm_source=letter');
    expect(unsent).not.toContain('hush');
  });
}
