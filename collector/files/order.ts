import { SESSION_IDLE } from '../../contract/session.js';
import { HOUR, SECOND } from '../../support/time.js';
import type { Hit, Visitor } from './hits.js';
import { targetOf, toLocation } from './locations.js';

/** Nobody reads a page and clicks on in this time. */
export const AT_ONCE = 2 * SECOND;

const byTime = (a: Hit, b: Hit) => a.time - b.time;

/**
 * A table's rows of equal time keep their order. A log's lines are written as requests end, and may
 * straddle two files, so theirs is settled by what they say: a page comes after the one that refers to it.
 */
function sortHits({ kind, hits }: Visitor): void {
  if (kind !== 'client') return void hits.sort(byTime);
  const compare = (a = '', b = '') => (a === b ? 0 : a < b ? -1 : 1);
  hits.sort((a, b) => byTime(a, b) || compare(a.url, b.url) || compare(a.referrer, b.referrer));
  for (let start = 0, end = 1; start < hits.length; start = end++) {
    while (hits[end]?.time === hits[start].time) end++;
    if (end - start < 2 || end - start > 20) continue;
    const tied = hits.slice(start, end);
    const referrers = new Map(tied.map((hit) => [hit, targetOf(toLocation(hit.referrer ?? '') ?? ' ')]));
    const waits = (hit: Hit) =>
      tied.some((other) => other !== hit && targetOf(other.url) === referrers.get(hit));
    for (let at = start; at < end; at++)
      [hits[at]] = tied.splice(
        Math.max(
          0,
          tied.findIndex((hit) => !waits(hit)),
        ),
        1,
      );
  }
}

/** Files may overlap, as a log does with an older copy of itself. Within one file, a repeat is a reload. */
function withoutCopies(hits: Hit[]): Hit[] {
  const kept = new Map<string, number>();
  const seenInFile = new Map<string, number>();
  return hits.filter(({ time, url, event, file }, index) => {
    if (time !== hits[index - 1]?.time && time !== hits[index + 1]?.time) return true;
    const key = `${time} ${url} ${event?.name} ${event?.id}`;
    const count = (seenInFile.get(`${file} ${key}`) ?? 0) + 1;
    seenInFile.set(`${file} ${key}`, count);
    if (count <= (kept.get(key) ?? 0)) return false;
    kept.set(key, count);
    return true;
  });
}

/** Sorts a visitor's hits by time, and says how many it dropped as copies. */
export function putInOrder(visitor: Visitor): number {
  const { hits } = visitor;
  if (hits.every((hit, index) => index === 0 || hits[index - 1].time < hit.time)) return 0;
  sortHits(visitor);
  if (hits.some(({ file }) => file !== hits[0].file)) visitor.hits = withoutCopies(hits);
  return hits.length - visitor.hits.length;
}

/** Within one file, the longest that a session may pause before its id is taken to be in use again. */
const LONGEST_PAUSE = 12 * HOUR;

/** Exports number their sessions from 1, so the same id is one session only while its views hang together. */
export function cutWhereIdIsReused(hits: Hit[]): Hit[][] {
  return cutWhere(hits, (before, hit) => {
    const pause = hit.time - before.time;
    return hit.file === before.file ? pause >= LONGEST_PAUSE && !hit.details?.isNamed : pause >= SESSION_IDLE;
  });
}

/** Cuts what is in order of time wherever 30 idle minutes pass. */
export function cutWhenIdle<Item extends { time: number }>(items: Item[]): Item[][] {
  return cutWhere(items, (before, item) => item.time - before.time >= SESSION_IDLE);
}

function cutWhere<Item>(items: Item[], isBreak: (before: Item, item: Item) => boolean): Item[][] {
  const runs: Item[][] = [];
  for (const [index, item] of items.entries()) {
    if (index === 0 || isBreak(items[index - 1], item)) runs.push([]);
    runs[runs.length - 1].push(item);
  }
  return runs;
}

export const REUSED_IDS =
  'Some session ids are used again after a long pause, as when two exports both count from 1. Each use is a session of its own.';

/** How the id of a later session with a reused id begins. */
export const reusedPrefix = (id: string): string => `${id}~`;

export const reusedId = (id: string, start: number): string =>
  `${reusedPrefix(id)}-${Math.round(start).toString(36)}`;
