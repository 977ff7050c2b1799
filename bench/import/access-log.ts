import { closeSync, openSync, writeFileSync } from 'node:fs';
import { generateSite, simulate } from '../../demo/index.js';
import { seededRandom } from '../../support/random.js';
import { DAY, MINUTE } from '../../support/time.js';

const SYSTEMS = [
  'Windows NT 10.0; Win64; x64',
  'Macintosh; Intel Mac OS X 10_15_7',
  'X11; Linux x86_64',
  'Linux; Android 14; Pixel 8',
];
const ROBOT = 'Mozilla/5.0 (compatible; Googlebot/2.1; +http://www.google.com/bot.html)';
const ORIGIN = 'https://www.example.com';

function clfTime(time: number): string {
  const [, day, month, year, clock] = new Date(time).toUTCString().split(' ');
  return `${day}/${month}/${year}:${clock} +0000`;
}

/**
 * Writes a Combined log of simulated visitors to a site of 5,000 pages, with 400 kinds of browser.
 * With `assets`, about a fifth of the lines are views. Without, all are, which is hardest on memory.
 */
export function writeAccessLog(path: string, lineCount: number, { assets = true } = {}): void {
  const random = seededRandom(1);
  const below = (limit: number) => Math.floor(random() * limit);
  const file = openSync(path, 'w');
  let pending: [time: number, line: string][] = [];
  let written = 0;
  const flush = (before: number) => {
    const due = pending.filter(([time]) => time < before).sort(([a], [b]) => a - b);
    const lines = due.slice(0, lineCount - written).map(([, line]) => line);
    writeFileSync(file, lines.join(''));
    written += lines.length;
    pending = pending.filter(([time]) => time >= before);
  };
  const log = (
    address: string,
    agent: string,
    time: number,
    target: string,
    referrer: string,
    status = 200,
  ) =>
    pending.push([
      time,
      `${address} - - [${clfTime(time)}] "GET ${target} HTTP/1.1" ${status} ${below(90_000)} "${referrer}" "${agent}"\n`,
    ]);

  const sessions = simulate(generateSite({ pages: 5000 }), {
    sessions: Math.ceil(lineCount / (assets ? 8 : 2)),
    days: 60,
  });
  let flushed = 0;
  for (const { views, source } of sessions) {
    const address = `10.${below(256)}.${below(256)}.${below(256)}`;
    const agent = `Mozilla/5.0 (${SYSTEMS[below(4)]}) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/${40 + below(100)}.0.0.0 Safari/537.36`;
    let referrer = source ? `https://${source}/` : '-';
    for (const { page, time, notFound } of views) {
      log(address, agent, time, encodeURI(page), referrer, notFound ? 404 : 200);
      referrer = ORIGIN + encodeURI(page);
      if (!assets) continue;
      for (let left = 1 + below(5); left > 0; left--)
        log(address, agent, time + below(900), `/images/${below(8000)}.jpg`, referrer);
      log(`192.0.2.${below(50)}`, ROBOT, time + below(MINUTE), encodeURI(page), '-');
    }
    if (views[0].time - flushed > DAY / 8) flush((flushed = views[0].time));
    if (written >= lineCount) break;
  }
  flush(Infinity);
  closeSync(file);
}
