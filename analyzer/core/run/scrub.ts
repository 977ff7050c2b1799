import type { Report } from '../../../contract/report/index.js';
import { wordsOf } from '../text/words.js';

/** A group may be named after a page. */
const GROUP_PREFIX = /^Around /;
/** These fields hold words of ours, which a visitor's source may happen to equal. */
const OWN_WORDS = new Set([
  'id',
  'group',
  'kind',
  'did',
  'verdict',
  'shape',
  'method',
  'measure',
  'forecaster',
  'nextPage',
  'journeys',
]);

/** Whether a report names a page, a title or a source.  */
export const mentions = (value: unknown, text: string): boolean =>
  typeof value === 'string'
    ? value.replace(GROUP_PREFIX, '') === text
    : typeof value === 'object' &&
      value !== null &&
      Object.values(value).some((item) => mentions(item, text));

/** A copy of a report without these pages, titles and sources, or their words. Its counts stay. */
export function withoutTexts(report: Report, texts: readonly string[]): Report {
  const standIns = new Map(
    texts.map((text, index) => [text, text.startsWith('/') ? `/:erased/${index + 1}` : '(erased)']),
  );
  const words = new Set(texts.flatMap(wordsOf));
  const titles = Object.fromEntries(
    Object.entries(report.titles).filter(([page, title]) => !standIns.has(page) && !standIns.has(title)),
  );
  const scrub = (value: unknown, key: string): unknown => {
    if (typeof value === 'string')
      return OWN_WORDS.has(key) ? value : (standIns.get(value.replace(GROUP_PREFIX, '')) ?? value);
    if (typeof value !== 'object' || value === null) return value;
    if (!Array.isArray(value))
      return Object.fromEntries(Object.entries(value).map(([name, item]) => [name, scrub(item, name)]));
    const isKept = (item: string | { word: string }) =>
      !words.has(typeof item === 'string' ? item : item.word);
    return key === 'keywords' ? value.filter(isKept) : value.map((item) => scrub(item, key));
  };
  return { ...(scrub(report, '') as Report), site: report.site, titles };
}
