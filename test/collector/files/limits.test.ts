import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect, it } from 'vitest';
import { elbFormat, haproxyFormat } from '../../../collector/files/logs/balancers.js';
import { commonFormat } from '../../../collector/files/logs/common.js';
import { customFormat } from '../../../collector/files/logs/custom.js';
import { jsonFormat } from '../../../collector/files/logs/json.js';
import { UserError } from '../../../support/errors.js';
import { seededRandom } from '../../../support/random.js';
import { scratchFolder, trailcast } from '../../helpers/cli.js';
import { BROWSER, line, read, readFilesAt, times, writeFiles } from './support.js';

const COMBINED = '%h %l %u %t "%r" %>s %b "%{Referer}i" "%{User-Agent}i"';
const LOG_LINE = line(0, '/a?id=1', { referrer: 'https://example.com/b' });
const SAMPLES = {
  combined: { sound: LOG_LINE },
  custom: { sound: LOG_LINE, logFormat: COMBINED },
  w3c: {
    header: '#Fields: date time c-ip cs-uri-stem cs-uri-query cs(User-Agent) sc-status',
    sound: `2026-03-14 12:00:00 192.0.2.1 /a id=1 ${BROWSER.replaceAll(' ', '+')} 200`,
  },
  elb: {
    sound: `2026-03-14T12:00:00.0Z lb 192.0.2.1:1 10.0.0.1:80 0 0 0 200 200 0 5 "GET http://example.com:80/a HTTP/1.1" "${BROWSER}" - -`,
  },
  haproxy: {
    sound: `lb haproxy[1]: 192.0.2.1:1 [14/Mar/2026:12:00:00.000] f b/s 0/0/0/7/7 200 5 - - ---- 1/1/0/1/0 0/0 {example.com|${BROWSER}} "GET /a HTTP/1.1"`,
  },
  json: {
    sound: JSON.stringify({
      ts: 1773489600,
      request: { remote_ip: '192.0.2.1', uri: '/a', headers: { Referer: ['https://example.com/'] } },
      status: 200,
    }),
  },
  csv: {
    header: 'visitor,time,url,referrer,title',
    sound: 'v,2026-03-14 12:00:00,/a?id=1,https://example.com/b,"A, B"',
  },
};
const PIECES = [
  '"',
  '\\',
  '\\"',
  ' ',
  '[',
  ']',
  '{',
  '%',
  '%25',
  '\\x',
  '/',
  '.',
  ':',
  ',',
  '?a=',
  '&',
  '#',
  '-',
  '0',
  'a',
  'é',
  '\t',
  '\0',
  '😀',
  '__proto__',
  ': ',
  '@',
  '(',
];

const linesOf = ({ header, sound }, others) => [
  ...(header ? [header] : []),
  ...times(others.length + 1, () => sound),
  ...others,
];

it.each(Object.entries(SAMPLES))('survives mangled %s lines, and accounts for each', async (_, sample) => {
  const random = seededRandom(11);
  const below = (limit) => Math.floor(random() * limit);
  const mangle = (text) => {
    const at = below(text.length);
    return (
      text.slice(0, at) +
      PIECES[below(PIECES.length)].repeat(below(4)) +
      text.slice(at + [0, 1, 5, 200][below(4)])
    );
  };
  const mangled = times(4000, () => (below(2) ? mangle(sample.sound) : mangle(mangle(mangle(sample.sound)))));
  const { lineCounts, sessions } = await read(linesOf(sample, mangled), {
    logFormat: sample.logFormat,
    dateOrder: 'dmy',
  });
  expect(lineCounts.lines).toBe(8001 + (sample.header ? 1 : 0));
  expect(lineCounts.dropped.of('damaged')).toBeGreaterThan(100);
  expect(
    sessions.flatMap(({ views }) => views).filter(({ page, time }) => !page.startsWith('/') || !(time >= 0)),
  ).toEqual([]);
});

// These take a second or so. Work that grew with the square of a line would run into the test's timeout.
it.each(Object.entries(SAMPLES))('has no slow %s line', async (_, sample) => {
  const random = seededRandom(12);
  const long = PIECES.flatMap((piece) =>
    times(4, () => {
      const at = Math.floor(random() * sample.sound.length);
      return sample.sound.slice(0, at) + piece.repeat(200_000 / piece.length) + sample.sound.slice(at);
    }),
  );
  const { lineCounts } = await read(linesOf(sample, long), { logFormat: sample.logFormat, dateOrder: 'dmy' });
  expect(lineCounts.lines).toBe(2 * long.length + 1 + (sample.header ? 1 : 0));
});

it('lets no format claim a megabyte of one character', () => {
  for (const format of [commonFormat, elbFormat, haproxyFormat, jsonFormat, customFormat(COMBINED)]) {
    for (const piece of PIECES) expect(format.parse(piece.repeat(1_000_000 / piece.length))).toBeUndefined();
  }
});

const repeatedGzip = (text, count) => Buffer.concat(times(count, () => 0).fill(gzipSync(text)));

it.each([
  ['an endless line', () => repeatedGzip('a'.repeat(1 << 22), 1000), /longer than 1 MB/],
  ['a bomb of sound lines', () => repeatedGzip(`${LOG_LINE}\n`.repeat(30_000), 1000), /unpacks to over/],
  [
    'a bomb of empty lines',
    () => Buffer.concat([gzipSync(`${LOG_LINE}\n`), repeatedGzip('\n'.repeat(1 << 22), 1000)]),
    /unpacks to over/,
  ],
])('refuses %s of 4 GB within a 128 MB heap', async (_, make, message) => {
  const env = { NODE_OPTIONS: '--max-old-space-size=128' };
  const { code, stderr } = await trailcast(['import', ...writeFiles(make()), '--dry-run'], { env });
  expect(stderr).toMatch(message);
  expect(code).toBe(1);
});

it('says what is wrong with a file that is cut short, empty or missing', async () => {
  await expect(read(gzipSync(LOG_LINE.repeat(9)).subarray(0, 60))).rejects.toThrow(/damaged gzip/);
  await expect(read('')).rejects.toThrow(/is empty/);
  await expect(readFilesAt([join(scratchFolder(), 'none')])).rejects.toThrow(UserError);
});

it('reads a folder of plain, gzipped and empty files, and names those it passes over', async () => {
  const folder = scratchFolder();
  mkdirSync(join(folder, 'old'));
  writeFileSync(join(folder, 'access.log'), '');
  writeFileSync(join(folder, 'access.log.1'), line(10, '/b'));
  writeFileSync(join(folder, 'old', 'access.log.2'), gzipSync(line(0, '/a')));
  writeFileSync(join(folder, 'error.log'), '2026/03/14 12:00:00 [notice] 1#1: start worker');
  const { pages, warnings } = await readFilesAt([folder]);
  expect(pages).toEqual([['/a', '/b']]);
  expect(warnings()).toEqual([expect.stringContaining('error.log')]);
});
