import { Counter } from '../../support/counter.js';
import { counted, spelled } from '../../support/spelling.js';
import type { Visitor } from './hits.js';
import { type LineCounts, NO_ID } from './line-counts.js';

const NEARLY_ALL = 0.9;
const MIN_BROWSERS = 10;
const MIN_VIEWS_OF_ONE_ADDRESS = 10;
const MIN_VIEWS_OF_ONE_ID = 100;
/** Robots may well make most of a small site's requests, but hardly more than this. */
const MIN_KEPT_SHARE = 0.05;
const MIN_LINES = 5;

/** Lines that every sound file has, or that were counted before. */
const EXPECTED = /^(?:header-or-blank|other-parameter|in-another-file|repeated-id)$/;
const COUNTED = /^(?:already-|other-event$|download$)/;
/** What comes along with views, in any number. */
const BY_THE_WAY = /^(?:asset|data|prefetch|not-a-request|monitor)$/;

/** Whether the field that was taken for the visitor seems not to tell people apart. */
export function doubtAboutVisitors(sample: Visitor[]): string | undefined {
  const clients = sample.filter(({ kind, hits }) => kind === 'client' && hits.length > 0);
  const browsers = new Counter();
  for (const { key } of clients) browsers.add(key.split(' ')[0]);
  const crowded = [...browsers.values()].reduce((sum, count) => sum + (count >= MIN_BROWSERS ? count : 0), 0);
  const views = clients.reduce((sum, { hits }) => sum + hits.length, 0);
  if (crowded > NEARLY_ALL * clients.length || (browsers.size === 1 && views >= MIN_VIEWS_OF_ONE_ADDRESS)) {
    return `Nearly every view comes from ${browsers.size === 1 ? 'one address' : 'one address or a few'}, as behind a proxy, so visitors are mixed up; log X-Forwarded-For.`;
  }
  if (sample.length === 1 && clients.length === 0 && sample[0].hits.length >= MIN_VIEWS_OF_ONE_ID)
    return 'Every row has the same id, so all are one visitor; name the right column with --column visitor=NAME.';
  return undefined;
}

/** What the counts say of a file that was misread, or that holds less than it seems to. */
export function doubtsAboutCounts({ views, dropped }: LineCounts, hosts: string[]): string[] {
  if (dropped.of('other-site') > views) {
    return [
      `Most views were left out as another site's (${hosts.slice(0, 3).join(', ')}); if that is this site, add it to the origins.`,
    ];
  }
  const doubts: string[] = [];
  if (dropped.of(NO_ID) > 0) {
    doubts.push(
      `${counted(dropped.of(NO_ID), 'row')} without a session or a visitor, as where consent was refused, cannot be joined into visits; the figures are too low by as much.`,
    );
  }
  const sumOf = (counts: [string, number][]) => counts.reduce((sum, [, count]) => sum + count, 0);
  const kept = views + sumOf([...dropped].filter(([reason]) => COUNTED.test(reason)));
  const lost = dropped
    .largestFirst()
    .filter(
      ([reason]) =>
        !EXPECTED.test(reason) && !COUNTED.test(reason) && (kept === 0 || !BY_THE_WAY.test(reason)),
    );
  if (sumOf(lost) >= MIN_LINES && kept < MIN_KEPT_SHARE * sumOf(lost)) {
    const [[reason, count]] = lost;
    doubts.push(
      `Nearly every line was left out, ${spelled(count)} of them as "${reason}"; if people did visit, the fields were misread, so describe them with --log-format or --column.`,
    );
  }
  return doubts;
}
