// From a click to the next page's DOMContentLoaded in Chromium, with and without `data-prefetch`.
import { setTimeout as sleep } from 'node:timers/promises';
import { addSite } from '../store/sites/index.js';
import { launchChromium } from '../test/helpers/browser.js';
import { publishNextPages, startSlowSite } from '../test/helpers/slow-site.js';
import { interleave, rounded } from './measure.js';
import { withServe } from './served.js';

const READING_MS = 700;

export async function run([delay = '300', rounds = '5']: string[]) {
  return withServe(async (url, database) => {
    let attribute = '';
    const site = await startSlowSite({
      delay: Number(delay),
      html: (path: string) =>
        `<!doctype html><script defer src="${url}/tracker.js" data-site="shop" ${attribute}></script>` +
        (path === '/' ? '<a href="/next">Next</a>' : '<h1>Next</h1>'),
    });
    await addSite(database, { name: 'shop', origins: [site.origin] });
    await publishNextPages(database, 'shop', { '/': { '/next': 0.5 } });
    const browser = await launchChromium();

    async function click(withAttribute: string): Promise<number> {
      attribute = withAttribute;
      const context = await browser.createBrowserContext();
      const page = await context.newPage();
      await page.goto(site.origin);
      await sleep(Number(delay) + READING_MS);
      await page.click('a');
      await page.waitForFunction('location.pathname === "/next" && document.readyState === "complete"');
      const ms = await page.evaluate(
        'performance.getEntriesByType("navigation")[0].domContentLoadedEventEnd',
      );
      await context.close();
      return ms;
    }

    try {
      const contenders = { prefetched: () => click('data-prefetch'), plain: () => click('') };
      const { prefetched, plain } = await interleave(contenders, Number(rounds));
      return {
        unit: 'ms',
        prefetched: rounded(prefetched),
        plain: rounded(plain),
        saved: rounded(plain - prefetched),
        ratio: rounded(plain / prefetched),
      };
    } finally {
      await browser.close();
      site.close();
    }
  });
}
