import axe from 'axe-core';
import { expect, onTestFinished, test } from 'vitest';
import { writeSessions } from '../../store/sessions/index.js';
import { addSite } from '../../store/sites/index.js';
import { DAY, HOUR, MINUTE } from '../../support/time.js';
import { beaconOf, SHOP, viewOf } from '../collector/beacons/shop.js';
import { launchChromium } from '../helpers/browser.js';
import { postBeacon } from '../helpers/collector.js';
import { logIn } from '../helpers/dashboard.js';
import { freshDatabase } from '../helpers/database.js';
import { startServe } from '../helpers/service.js';

const HOSTILE = '<img src=x onerror=alert(1)>&"'.repeat(3);
const NOW = Date.now();
/** A zone in which it is now about noon, so that today has both a past and a future. */
const AHEAD = 12 - new Date(NOW).getUTCHours();
const timeZone = `Etc/GMT${AHEAD > 0 ? '-' : '+'}${Math.abs(AHEAD)}`;

/** Every day has ten visits before this time of day, one of which buys, and ten after it. */
function visitsOf(daysAgo) {
  return Array.from({ length: daysAgo === 0 ? 10 : 20 }, (_, index) => {
    const time = NOW - daysAgo * DAY + (index < 10 ? -HOUR * (index + 1) : 5 * MINUTE * (index - 9));
    const pages = index === 0 ? ['/', '/cart'] : [`/item-${daysAgo}-${index}`];
    return {
      id: `${daysAgo}-${index}`,
      device: index % 2 === 0 ? 'mobile' : 'desktop',
      country: index < 10 ? 'DE' : undefined,
      source: index % 5 === 0 ? HOSTILE : undefined,
      views: pages.map((page, step) => ({ page, time: time + step })),
      events: index === 0 ? [{ name: 'buy', time: time + 5, value: 30 }] : [],
    };
  });
}

test('the Traffic page answers for any dates and filters, before any run', async () => {
  const [serve, browser] = await Promise.all([startServe({ args: ['--no-jobs'] }), launchChromium()]);
  onTestFinished(() => browser.close());
  const database = await freshDatabase(serve.uri);
  const goals = ['buy=/cart > event:buy'];
  await addSite(database, { ...SHOP, timeZone, goals });
  const owner = await logIn(serve);
  const page = await browser.newPage();
  const faults = [];
  page.on('dialog', (dialog) => faults.push(dialog.message()));
  page.on('console', (message) => /Security.Policy/.test(message.text()) && faults.push(message.text()));
  await page.setExtraHTTPHeaders({ cookie: owner.cookie });
  await page.setViewport({ width: 360, height: 800 });
  const go = (query) => page.goto(`${serve.url}/sites/shop/traffic?${query}`);
  const click = (selector) => Promise.all([page.waitForNavigation(), page.click(selector)]);
  const press = (label) => click(`::-p-xpath(//*[self::button or self::a][normalize-space()="${label}"])`);
  const text = (selector) => page.$eval(selector, ({ innerText }) => innerText.replace(/\s+/g, ' '));
  async function expectAccessible() {
    await page.evaluate(axe.source);
    const { violations } = await page.evaluate('axe.run()');
    expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)).toEqual([]);
    expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(360);
  }

  expect(await owner.text('/sites/shop/traffic')).toContain('No visits yet');
  const sessions = Array.from({ length: 21 }, (_, day) => visitsOf(day)).flat();
  const [tracked] = sessions.splice(1, 1);
  await writeSessions(database, 'shop', sessions);
  // Only a site that the tracker feeds is told how today is going.
  await postBeacon(serve.url, beaconOf(viewOf(tracked.views[0].page)));

  // The week before had 140 visits in all, and 130 by this time.
  await go('period=7-days');
  expect(await text('.tc-totals')).toMatch(
    /^Visits 130 0% from 130 Views 137 .* Engaged time – Not measured .* Value 210 /,
  );
  expect(await text('.tc-today')).toContain('10 visits, within');
  expect(await page.$$('.tc-slots > .tc-coming')).toHaveLength(7);
  await page.focus('.tc-running');
  expect(await text('.tc-running')).toMatch(/Visits so far 10 Forecast, whole day .* by then 10/);
  expect(await text('#funnel tbody')).toMatch(/^\/cart 7 Event: buy 7/);
  await expectAccessible();

  await click('#sources tbody tr:nth-child(2) a');
  await press('Mobile');
  expect(await text('.tc-chips')).toContain(HOSTILE);
  expect(await text('.tc-totals')).toMatch(/^Visits 13 /);
  expect(await page.$('path.tc-band[d]')).toBeNull();
  await page.emulateMediaFeatures([{ name: 'prefers-color-scheme', value: 'dark' }]);
  await page.click('.tc-dates summary');
  await expectAccessible();
  await press('Yesterday');
  expect(await text('.tc-totals')).toMatch(/^Visits 2 /);
  await click('[aria-label=Later]');
  expect(await text('.tc-dates')).toBe('Today');
  await page.goBack();
  await click('.tc-filter');
  expect(await text('.tc-totals')).toMatch(/^Visits 10 /);

  await go('period=7-days');
  await press('All 125 pages');
  await press('Next');
  expect(await text('.tc-sheets')).toContain('101–125 of 125');
  await page.type('[name=search]', 'https://example.com/item-0-');
  await press('Search');
  expect(await text('.tc-sheets')).toBe('1–9 of 9');
  const csv = await owner.text(await page.$eval('.tc-find a', (link) => link.getAttribute('href')));
  expect(csv.match(/item-/g)).toHaveLength(9);
  await expectAccessible();

  await go('period=30-days&tab=country');
  expect(await text('.tc-trend .tc-foot')).toContain('since the records cover only');
  expect(await text('#visitors')).toMatch(/Germany 209 Unknown 201 .*DB-IP/);
  await go('period=yesterday&tab=browser');
  expect(await text('#visitors')).toContain('The browser of these visits is not known.');
  for (const bad of [
    'from=2027-02-30',
    'from=0001-01-01',
    'period=x',
    'table=page&sheet=0',
    'goal=none',
    'did=step',
  ]) {
    const response = await owner.get(`/sites/shop/traffic?${bad}`);
    expect([bad, response.status]).toEqual([bad, 400]);
    expect(await response.text()).toMatch(/aria-label="Dates".*role="alert"/s);
  }
  expect(faults).toEqual([]);
});
