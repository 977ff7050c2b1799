// npm run bench -- crawl [PAGES] [KILOBYTES OF TEMPLATE A PAGE] [ROUNDS]
import assert from 'node:assert';
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { get } from 'node:http';
import { DomUtils, parseDocument } from 'htmlparser2';
import { crawlSite } from '../analyzer/crawl/index.js';
import { DEFAULT_LIMITS } from '../analyzer/crawl/limits.js';
import type { Crawl } from '../contract/snapshot.js';
import { interleave, rounded, secondsOf } from './measure.js';

async function inParallel(items: string[], work: (item: string) => Promise<unknown>): Promise<void> {
  const queue = items.values();
  const worker = async (): Promise<void> => {
    for (const item of queue) await work(item);
  };
  await Promise.all(Array.from({ length: DEFAULT_LIMITS.concurrency }, worker));
}

/** The usual way: `fetch`, a document tree, its text and its links. It removes no template. */
async function plainCrawl(origin: string): Promise<number> {
  const texts = new Map([[`${origin}/`, '']]);
  const waiting = [...texts.keys()];
  while (waiting.length > 0) {
    await inParallel(waiting.splice(0), async (address) => {
      const document = parseDocument(await (await fetch(address)).text());
      texts.set(address, DomUtils.innerText(document));
      for (const { attribs } of DomUtils.getElementsByTagName('a', document)) {
        const { href } = new URL(attribs.href, address);
        if (texts.size < texts.set(href, texts.get(href) ?? '').size) waiting.push(href);
      }
    });
  }
  return texts.size;
}

export async function run([pages = '5000', kilobytes = '20', rounds = '3']: string[]) {
  const server = fork(new URL('crawl-server.ts', import.meta.url), [pages, kilobytes]);
  const [{ port, paths }] = (await once(server, 'message')) as [{ port: number; paths: string[] }];
  const origin = `http://127.0.0.1:${port}`;
  const rules = () => ({ origins: [origin], keepParameters: [] });
  const download = (path: string) =>
    new Promise((resolve) => get(origin + path, (response) => response.resume().on('end', resolve)));
  let crawl: Crawl;
  const seconds = await interleave(
    {
      first: () => secondsOf(async () => (crawl = await crawlSite(rules()))),
      repeat: () =>
        secondsOf(async () =>
          assert.equal((await crawlSite(rules(), crawl)).snapshot.pages.length, paths.length),
        ),
      plain: () => secondsOf(async () => assert.equal(await plainCrawl(origin), paths.length)),
      downloadOnly: () => secondsOf(() => inParallel(paths, download)),
    },
    Number(rounds),
  );
  server.disconnect();
  return {
    pages: paths.length,
    seconds: Object.fromEntries(Object.entries(seconds).map(([name, value]) => [name, rounded(value)])),
    repeatRatio: rounded(seconds.plain / seconds.repeat),
    ratio: rounded(seconds.plain / seconds.first),
  };
}
