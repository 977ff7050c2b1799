// npm run bench -- crawl-links [PAGES] [elsewhere | filters | nofollow | disallowed]
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { crawlSite } from '../analyzer/crawl/index.js';
import { rounded, secondsOf } from './measure.js';

export async function run([pages = '500', kind = 'nofollow']: string[]) {
  const server = fork(new URL('crawl-links-server.ts', import.meta.url), [pages, kind]);
  const [port] = (await once(server, 'message')) as [number];
  let found = 0;
  const seconds = await secondsOf(async () => {
    const { snapshot } = await crawlSite({ origins: [`http://127.0.0.1:${port}`], keepParameters: [] });
    found = snapshot.pages.length;
  });
  server.disconnect();
  const peakMegabytes = Math.round(process.resourceUsage().maxRSS / 1024);
  return { kind, pages: found, seconds: rounded(seconds), peakMegabytes };
}
