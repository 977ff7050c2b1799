import axe from 'axe-core';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { renderReport } from '../../report/index.js';
import { launchChromium } from '../helpers/browser.js';
import { scratchFolder } from '../helpers/cli.js';
import { fullReport, withHostileText } from './fixture.js';

const DESKTOP = { width: 1280, height: 800 };
const PHONE = { width: 360, height: 740 };
const report = fullReport();
let browser;
beforeAll(async () => {
  browser = await launchChromium();
});
afterAll(() => browser?.close());

async function open(shown, { viewport = DESKTOP, scheme = 'light' } = {}) {
  const file = join(scratchFolder(), 'report.html');
  writeFileSync(file, renderReport(shown));
  const page = await browser.newPage();
  onTestFinished(() => page.close());
  const events = [];
  page.on('request', (request) => /^(file|data):/.test(request.url()) || events.push(request.url()));
  // The file's own policy would block an outside request, and say so here.
  page.on('console', (message) => events.push(message.text()));
  await page.setViewport(viewport);
  await page.emulateMediaFeatures([{ name: 'prefers-color-scheme', value: scheme }]);
  await page.goto(pathToFileURL(file).href);
  return { page, events };
}

const unfold = (page) => page.$$eval('details', (folds) => folds.forEach((fold) => (fold.open = true)));
const widthOf = (page) => page.evaluate(() => document.documentElement.scrollWidth);

test.each([
  ['desktop', 'light', DESKTOP, report],
  ['phone', 'dark', PHONE, report],
  [
    'desktop, with too few visits',
    'dark',
    DESKTOP,
    { ...report, data: { ...report.data, sessionsNeeded: 88, warnings: ['A warning.'] } },
  ],
])(
  'on %s, in %s colours, it passes axe-core, fits the width and asks for nothing',
  async (_name, scheme, viewport, shown) => {
    const { page, events } = await open(shown, { viewport, scheme });
    await unfold(page);
    expect(events).toEqual([]);
    expect(await widthOf(page)).toBe(viewport.width);
    await page.evaluate(axe.source);
    const { violations, passes } = await page.evaluate('axe.run()');
    expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)).toEqual([]);
    expect(passes.map(({ id }) => id)).toContain('color-contrast');
  },
);

test('the summary fits one screen, and the parts follow in order', async () => {
  const { page } = await open(report);
  expect(await page.$eval('#summary', (part) => part.getBoundingClientRect().bottom)).toBeLessThan(
    DESKTOP.height,
  );
  expect(await page.$$eval('h2', (headings) => headings.map(({ textContent }) => textContent))).toEqual([
    'Summary',
    'Who converts',
    'What to expect',
    'Who stays',
    'Who comes for what',
    'Where people get lost',
    'Suggested links',
    'How far to trust it',
  ]);
});

test('hostile text stays text, and a long word does not widen the page', async () => {
  const text = `"'></title></style></svg><script>alert(1)</script><img src=x>${'W'.repeat(200)}`;
  const { page, events } = await open(withHostileText(report, text), { viewport: PHONE });
  await unfold(page);
  expect(await page.$$('script, img')).toEqual([]);
  expect(await page.$eval('h1', ({ textContent }) => textContent)).toContain(text);
  const origins = await page.$$eval('a[href]:not([href^="#"])', (links) => links.map(({ origin }) => origin));
  expect(new Set(origins)).toEqual(new Set(['https://garden.example']));
  expect(events).toEqual([]);
  expect(await widthOf(page)).toBe(PHONE.width);
});

test('it prints dark on light within the width of the paper, whatever the screen’s colours', async () => {
  const { page } = await open(report, { viewport: { width: 700, height: 1000 } });
  const session = await page.createCDPSession();
  await session.send('Emulation.setEmulatedMedia', {
    media: 'print',
    features: [{ name: 'prefers-color-scheme', value: 'dark' }],
  });
  expect(await page.$eval('.card', (card) => getComputedStyle(card).backgroundColor)).toBe(
    'rgb(255, 255, 255)',
  );
  expect(await page.$eval('.flow', (flow) => flow.getBoundingClientRect().right)).toBeLessThan(700);
  expect(await widthOf(page)).toBe(700);
  const folded = await page.$eval('details > summary', (summary) => [
    summary.checkVisibility(),
    getComputedStyle(summary, '::after').content,
  ]);
  expect(folded).toEqual([true, '" (folded, and not printed)"']);
});
