import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { readFiles, sessionize } from '../../../collector/files/index.js';
import { DEFAULT_PAGE_RULES } from '../../../contract/page/index.js';
import { scratchFolder } from '../../helpers/cli.js';

export const BROWSER = 'Mozilla/5.0 (X11; Linux x86_64; rv:140.0) Gecko/20100101 Firefox/140.0';
export const NOON = Date.UTC(2026, 2, 14, 12);

/** A line of a Combined log, `seconds` after NOON. */
export function line(
  seconds,
  target,
  { ip = '192.0.2.1', method = 'GET', status = 200, referrer = '-', agent = BROWSER } = {},
) {
  const [, day, month, year, clock] = new Date(NOON + seconds * 1000).toUTCString().split(' ');
  return `${ip} - - [${day}/${month}/${year}:${clock} +0000] "${method} ${target} HTTP/1.1" ${status} 512 "${referrer}" "${agent}"`;
}

export const times = (count, make) => Array.from({ length: count }, (_, index) => make(index)).flat();

/** Each content is a list of lines, a text or bytes. */
export function writeFiles(...contents) {
  const folder = scratchFolder();
  return contents.map((content, index) => {
    const path = join(folder, `file-${index}`);
    writeFileSync(path, Array.isArray(content) ? `${content.join('\n')}\n` : content);
    return path;
  });
}

export const byStart = (sessions) =>
  sessions.toSorted((a, b) => a.views[0].time - b.views[0].time || (a.id < b.id ? -1 : 1));

export const pagesOf = (sessions) => byStart(sessions).map(({ views }) => views.map(({ page }) => page));

export function expectEveryLineCounted({ lines, views, dropped }) {
  expect([...dropped.values()].reduce((sum, count) => sum + count, views)).toBe(lines);
}

export async function readFilesAt(paths, { rules = DEFAULT_PAGE_RULES, ...options } = {}) {
  const result = sessionize(await readFiles(paths, options), { rules });
  const sessions = byStart([...result.batches].flat().flatMap((made) => made.sessions));
  expectEveryLineCounted(result.lineCounts);
  return { ...result, sessions, pages: pagesOf(sessions), dropped: result.lineCounts.dropped.toRecord() };
}

export const read = (content, options = {}) => readFilesAt(writeFiles(content), options);

/** A log that a real server wrote. */
export const recorded = (name) => join(import.meta.dirname, `../../fixtures/logs/${name}.log`);
