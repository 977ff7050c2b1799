import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { format, resolveConfig } from 'prettier';
import { expect, test } from 'vitest';
import { parseSite } from '../../contract/site/index.js';
import { isRepeatable, SETTINGS, settingValue } from '../../contract/site/settings.js';
import { toSettings, toTexts } from '../../web/dashboard/pages/settings-edit.js';

const DOC = join(import.meta.dirname, '../../docs/configuration.md');
const site = parseSite({ name: 'shop', origins: ['https://shop.example'] });

test('the docs list every setting as it is defined; "npx vitest run settings -u" rewrites them', async () => {
  const rows = SETTINGS.map((setting) => {
    const {
      name,
      isDelivery,
      flag,
      help,
      atFirst = name === 'origins' ? 'required' : 'none',
      choices,
    } = setting;
    const options = choices
      ? `: ${Object.keys(choices)
          .map((value) => `\`${value}\``)
          .join(' or ')}`
      : '';
    const meaning = help[0].toUpperCase() + help.slice(1).replace(/"(.*)"/, '`$1`') + options;
    return `| \`${flag}\`${isRepeatable(setting) ? ' (repeatable)' : ''} | \`${isDelivery ? 'delivery.' : ''}${name}\` | ${atFirst} | ${meaning} |\n`;
  });
  const doc = readFileSync(DOC, 'utf8').replace(
    /(\| Flag +\| Setting .*\n.*\n)(\|.*\n)+/,
    (_, head) => head + rows.join(''),
  );
  expect(doc).toContain(rows[0]);
  await expect(await format(doc, { ...(await resolveConfig(DOC)), filepath: DOC })).toMatchFileSnapshot(DOC);
});

test('the default that is shown is the one that applies', () => {
  for (const setting of SETTINGS.filter(({ atFirst, input }) => atFirst && input !== 'zone'))
    expect(String(settingValue(setting, site))).toBe(setting.atFirst);
});

test('every setting comes back from the form as it went in', () => {
  const changed = parseSite({
    ...site,
    excludePaths: ['/admin/*', '/preview'],
    keepParameters: ['sku', '/plant.aspx?ix'],
    sections: ['/blog/tag/*', '/blog/*'],
    timeZone: 'Asia/Tokyo',
    method: 'paper',
    windowDays: 9,
    parameters: { rounds: 5 },
    delivery: { every: 'week', mailTo: ['a@shop.example'], webhookUrl: 'https://shop.example/hook' },
  });
  for (const original of [site, changed])
    expect(parseSite({ name: 'shop', ...toSettings(toTexts(original)) })).toEqual(original);
});
