import type { Ranked } from '../../../contract/report/insights.js';
import type { Movement } from '../traffic/fold.js';
import type { Traffic } from '../traffic/index.js';

/** A pattern in fewer sessions than this is an anecdote. */
export const FEWEST_SESSIONS = 5;

export function ranked<Item extends { sessions: number }>(items: Item[]): Ranked<Item> {
  return { total: items.length, top: items.sort((a, b) => b.sessions - a.sessions) };
}

/** The indexes of the highest counts above zero, highest first. */
export function busiest(counts: Int32Array, limit: number): number[] {
  return [...counts.keys()]
    .filter((index) => counts[index] > 0)
    .sort((a, b) => counts[b] - counts[a])
    .slice(0, limit);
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
  /** Sessions that clicked through to the page and ended there, without having seen it before. */
  exitsOnArrival: Int32Array;
}

export function countPages(
  { pages, views }: Pick<Traffic, 'pages' | 'views'>,
  first = 0,
  end = views.count,
): PageCounts {
  const [seen, entries, exits, exitsOnArrival] = Array.from({ length: 4 }, () => new Int32Array(pages.size));
  const lastSession = new Int32Array(pages.size).fill(-1);
  const { offsets, items } = views;
  for (let session = first; session < end; session++) {
    const last = offsets[session + 1] - 1;
    entries[items[offsets[session]]]++;
    exits[items[last]]++;
    for (let view = offsets[session]; view <= last; view++) {
      const page = items[view];
      if (lastSession[page] === session) continue;
      lastSession[page] = session;
      seen[page]++;
      if (view === last && view > offsets[session]) exitsOnArrival[page]++;
    }
  }
  return { seen, entries, exits, exitsOnArrival };
}

/** The steps among the given pages that the `fewest` sessions took. */
export function countStepsAmong(
  { pages, views, parent }: Movement,
  among: number[],
  fewest: number,
): PairCount[] {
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
