import { expect, test } from 'vitest';
import { act, follow, PATIENCE, traces } from '../stage.js';

export async function expectSilence(scene, reason) {
  await scene.tab.goto(`${scene.origin}/a`);
  await follow(scene.tab, 'b');
  await act(scene.tab, `history.pushState({}, '', '/b/more')`);
  await expect.poll(() => scene.messages, PATIENCE).toContain(`Trailcast: ${reason}`);
  expect(scene.beacons).toEqual([]);
  expect(await traces(scene)).toEqual([]);
}

export function privacyCases(stage) {
  test.each([
    ['globalPrivacyControl', true],
    ['doNotTrack', '1'],
  ])('sets no cookie and makes no request under %s', async (signal, value) => {
    const head = () =>
      `<script>Object.defineProperty(navigator, '${signal}', { value: ${JSON.stringify(value)} })</script>`;
    await expectSilence(await stage({ attributes: 'data-debug', head }), 'GPC or DNT');
  });

  test('waits for consent, and forgets the visitor when it is revoked', async () => {
    const scene = await stage({ attributes: 'data-consent data-debug' });
    await expectSilence(scene, 'no consent');
    await act(scene.tab, `trailcast.push('consent')`);
    await scene.expectPages(['/b/more']);
    expect(await traces(scene)).not.toEqual([]);
    await act(scene.tab, `trailcast.push('revoke'); history.pushState({}, '', '/later')`);
    await follow(scene.tab, 'c');
    expect(await traces(scene)).toEqual([]);
    expect(scene.beacons).toHaveLength(1);
  });

  test('takes consent that was given before it loaded, and says nothing without the debug switch', async () => {
    const { tab, origin, messages, expectPages } = await stage({
      attributes: 'data-consent',
      head: () => `<script>(window.trailcast ??= []).push('consent')</script>`,
    });
    await tab.goto(`${origin}/a`);
    await follow(tab, 'b');
    await expectPages(['/a', '/b']);
    expect(messages).toEqual([]);
  });

  test("leaves out the owner's visits from opting out until opting in", async () => {
    const scene = await stage({ attributes: 'data-debug' });
    await scene.tab.goto(`${scene.origin}/first`);
    await scene.expectPages(['/first']);
    await act(scene.tab, `trailcast.push('opt-out')`);
    scene.beacons.length = 0;
    await expectSilence(scene, 'opted out');
    await act(scene.tab, `trailcast.push('opt-in')`);
    await scene.expectPages(['/first'], ['/b/more']);
  });

  test('names an excluded page neither as a view nor as a referrer', async () => {
    const { tab, origin, expectSteps } = await stage({
      attributes: 'data-exclude="/admin/*, /café, /#/admin/*, /index.php?route=account*"',
    });
    await tab.goto(`${origin}/admin/users`);
    await follow(tab, 'a');
    for (const path of [
      '/admin',
      '/café?x=1',
      '/#/admin/users',
      '/index.php?a=1&route=account/edit',
      '/administration',
    ]) {
      await act(tab, `history.pushState({}, '', '${path}')`);
    }
    await expectSteps(['>/a', '/a>/administration']);
  });

  test('keeps nothing in the browser in cookieless mode', async () => {
    const scene = await stage({ attributes: 'data-cookieless' });
    await scene.tab.goto(`${scene.origin}/a`);
    await follow(scene.tab, 'b');
    await scene.expectSteps(['>/a', '/a>/b']);
    expect(await traces(scene)).toEqual([]);
  });

  test('keeps the session when an event comes before consent', async () => {
    const commands = `<script>(window.trailcast ??= []).push({ event: 'early' }, 'consent')</script>`;
    const { tab, origin, expectPages } = await stage({ attributes: 'data-consent', head: () => commands });
    await tab.goto(`${origin}/a`);
    await follow(tab, 'b');
    await expectPages(['/a', '/b']);
  });
}
