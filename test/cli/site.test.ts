import { expect, test } from 'vitest';
import { trailcast } from '../helpers/cli.js';
import { freshDatabaseUri } from '../helpers/database.js';

function siteCommand() {
  const env = { MONGODB_URI: freshDatabaseUri(), TZ: 'America/Santiago' };
  return (line, ...more) => trailcast(['site', ...line.split(' '), ...more], { env });
}

test('a site is added, listed, changed and cleared', async () => {
  const site = siteCommand();
  const added = await site('add shop --origin https://shop.example/ --public-url https://stats.example');
  expect(added.stdout).toBe(
    '<script defer src="https://stats.example/tracker.js?site=shop" data-site="shop"></script>\n',
  );
  expect((await site('list')).stdout).toMatch(
    /^shop +https:\/\/shop.example +03:00 America\/Santiago +none$/m,
  );

  await site(
    'set shop --nightly-at 04:30 --parameter rounds=5 --parameter ants=7 --mail-to a@shop.example --webhook-url https://shop.example/hook',
  );
  await site('set shop --goal sale=event:purchase --goal lead=/thanks* --parameter ants= --webhook-url', '');
  const [settings] = JSON.parse((await site('list --json')).stdout);
  expect(settings.goals).toEqual(['sale=event:purchase', 'lead=/thanks*']);
  expect(settings.nightlyAt).toBe('04:30');
  expect(settings.parameters).toEqual({ rounds: 5 });
  expect(settings.delivery).toEqual({ every: 'day', alerts: 'on', mailTo: ['a@shop.example'] });
});

test.each([
  ['add shop', '--origin https://example.com'],
  ['add shop --origin shop.example', '--origin "shop.example": Give an address such as'],
  ['add a/b --origin https://shop.example', "The site's name: Use up to 63 letters"],
  ['add shop --origin https://shop.example --time-zone Mars/Base', 'such as Europe/Madrid'],
  ['add shop --origin https://shop.example --parameter round=5', 'no parameter "round"'],
  ['add shop --origin https://shop.example --parameter rounds=0.5', 'whole number from 1'],
  ['add shop --origin https://shop.example --goal /thanks', '--goal "/thanks": A goal needs a name'],
  [
    'add shop --origin https://shop.example --mail-to a@shop.example --mail-to bo',
    '--mail-to "bo": Give a mail',
  ],
  ['set absent --window-days 3', 'Trailcast has no data in'],
])('"site %s" is refused in one line', async (line, advice) => {
  const { code, stdout, stderr } = await siteCommand()(line);
  expect({ code, stdout }).toEqual({ code: 1, stdout: '' });
  expect(stderr.trim().split('\n')).toEqual([expect.stringContaining(advice)]);
});
