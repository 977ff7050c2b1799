import type { Ranked } from '../../../contract/report/insights.js';
import { NO_PARENT, type Traffic } from '../traffic.js';

/** Rows kept of each ranked list. */
export const MOST_ROWS = 25;
/** A pattern in fewer sessions than this is an anecdote. */
export const FEWEST_SESSIONS = 5;

export function ranked<Item extends { sessions: number }>(items: Item[]): Ranked<Item> {
  return { total: items.length, top: items.sort((a, b) => b.sessions - a.sessions).slice(0, MOST_ROWS) };
}

/** The indexes of the highest counts above zero, highest first. */
export function busiest(counts: Int32Array, limit: number): number[] {
  return [...counts.keys()]
    .filter((index) => counts[index] > 0)
    .sort((a, b) => counts[b] - counts[a])
    .slice(0, limit);
}

/** Counts sessions by key, each once. All of one session's keys must be added before the next one's. */
export class SessionTally {
  readonly counts: Int32Array;
  private readonly lastSession: Int32Array;

  constructor(size: number) {
    this.counts = new Int32Array(size);
    this.lastSession = new Int32Array(size).fill(-1);
  }

  add(key: number, session: number): void {
    if (this.lastSession[key] === session) return;
    this.lastSession[key] = session;
    this.counts[key]++;
  }
}

export interface PairCount {
  from: number;
  to: number;
  sessions: number;
}

/**
 * Counts sessions by pair of pages, each once. A big site has millions of rare pairs, so they are
 * listed as they come and then grouped by a counting sort, which costs far less than a hash table.
 */
export class PairTally {
  /** Three numbers an entry: from, to, session. */
  private entries = new Int32Array(3 * 1024);
  private length = 0;

  constructor(private readonly pageCount: number) {}

  add(from: number, to: number, session: number): void {
    if (this.length === this.entries.length) {
      const grown = new Int32Array(2 * this.length);
      grown.set(this.entries);
      this.entries = grown;
    }
    this.entries[this.length++] = from;
    this.entries[this.length++] = to;
    this.entries[this.length++] = session;
  }

  atLeast(fewest: number): PairCount[] {
    const { entries, length, pageCount } = this;
    const starts = new Int32Array(pageCount + 1);
    for (let at = 0; at < length; at += 3) starts[entries[at] + 1]++;
    for (let page = 0; page < pageCount; page++) starts[page + 1] += starts[page];
    const next = starts.slice();
    const grouped = new Int32Array(length / 3);
    for (let at = 0; at < length; at += 3) grouped[next[entries[at]]++] = at;

    const pairs: PairCount[] = [];
    const counts = new Int32Array(pageCount);
    const lastSession = new Int32Array(pageCount);
    for (let from = 0; from < pageCount; from++) {
      const group = grouped.subarray(starts[from], starts[from + 1]);
      for (const at of group) {
        const to = entries[at + 1];
        if (counts[to] === 0 || lastSession[to] !== entries[at + 2]) counts[to]++;
        lastSession[to] = entries[at + 2];
      }
      for (const at of group) {
        const to = entries[at + 1];
        if (counts[to] > 0 && counts[to] >= fewest) pairs.push({ from, to, sessions: counts[to] });
        counts[to] = 0;
      }
    }
    return pairs;
  }
}

/** Sessions by page id. */
export interface PageCounts {
  seen: Int32Array;
  entries: Int32Array;
  exits: Int32Array;
  /** Sessions that came to the page by a click, and those of them that ended there. */
  clickedTo: Int32Array;
  exitsAfterClick: Int32Array;
}

export function countPages({ pages, views, parent }: Traffic, first = 0, end = views.count): PageCounts {
  const seen = new SessionTally(pages.size);
  const clickedTo = new SessionTally(pages.size);
  const entries = new Int32Array(pages.size);
  const exits = new Int32Array(pages.size);
  const exitsAfterClick = new Int32Array(pages.size);
  const { offsets, items } = views;
  for (let session = first; session < end; session++) {
    const last = offsets[session + 1] - 1;
    for (let view = offsets[session]; view <= last; view++) {
      seen.add(items[view], session);
      if (parent[view] === NO_PARENT) entries[items[view]]++;
      else clickedTo.add(items[view], session);
    }
    exits[items[last]]++;
    if (parent[last] !== NO_PARENT) exitsAfterClick[items[last]]++;
  }
  return { seen: seen.counts, entries, exits, clickedTo: clickedTo.counts, exitsAfterClick };
}

/** The steps among the given pages that the `fewest` sessions took. */
export function countSteps({ pages, views, parent }: Traffic, among: number[], fewest: number): PairCount[] {
  const isAmong = new Uint8Array(pages.size);
  for (const page of among) isAmong[page] = 1;
  const steps = new PairTally(pages.size);
  const { offsets, items } = views;
  for (let session = 0; session < views.count; session++) {
    for (let view = offsets[session] + 1; view < offsets[session + 1]; view++) {
      const from = items[parent[view]];
      if (isAmong[from] && isAmong[items[view]]) steps.add(from, items[view], session);
    }
  }
  return steps.atLeast(fewest);
}
