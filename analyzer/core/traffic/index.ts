import type { Session } from '../../../contract/session.js';
import { Interner } from '../../../support/interner.js';
import { Sequences } from '../../../support/sequences.js';

export const NO_PARENT = -1;

/**
 * Sessions in columns, oldest first, with reloads collapsed and broken pages set aside.
 * A session is a tree: a view's parent is the view it was opened from, so tabs invent no steps.
 */
export interface Traffic {
  /** Page names by page id. */
  pages: Interner;
  /** Titles that the views carried, by page id. */
  titles: Map<number, string>;
  /** Each session's page ids in order of time. An index into `views.items` is a view. */
  views: Sequences;
  /** By view: the view it came from, or NO_PARENT for an entry. */
  parent: Int32Array;
  /** By view: engaged time, or else time until the next view, in seconds. Zero where unknown. */
  dwell: Float32Array;
  /** Each session's longest branch from its entry: a path that was really walked. */
  walks: Sequences;
  /** By session: milliseconds since 1970. */
  start: Float64Array;
  /** By session: an id in `labels`. */
  source: Int32Array;
  device: Int32Array;
  labels: Interner;
  /** The time of the last view. */
  end: number;
  /** One entry for each session that met a broken page from a given page (absent: from outside). */
  broken: { page: string; from?: string; time: number }[];
  prefetch: { made: number; used: number };
}

interface Draft {
  id: string;
  start: number;
  firstView: number;
  endView: number;
  source: number;
  device: number;
}

/** Takes sessions one at a time and in any order, so that they need not all be held as objects. */
export class TrafficBuilder {
  private readonly pages = new Interner();
  private readonly labels = new Interner();
  /** These two are by page. */
  private readonly titles: (string | undefined)[] = [];
  private readonly latestView: number[] = [];
  private readonly drafts: Draft[] = [];
  private readonly page: number[] = [];
  /** Counted from the session's first view. */
  private readonly parent: number[] = [];
  private readonly dwell: number[] = [];
  private readonly broken: Traffic['broken'] = [];
  private readonly prefetch = { made: 0, used: 0 };
  private end = 0;

  add({ id, views, source, device }: Session): void {
    const firstView = this.page.length;
    let brokenSteps: Set<string> | undefined;
    let current: string | undefined;
    for (let index = 0; index < views.length; index++) {
      const view = views[index];
      this.prefetch.made += view.prefetches ?? 0;
      if (view.prefetched) this.prefetch.used++;
      this.end = Math.max(this.end, view.time);
      if (view.notFound) {
        const from = view.from ?? current;
        const step = `${from} ${view.page}`;
        if (!brokenSteps?.has(step)) this.broken.push({ page: view.page, from, time: view.time });
        (brokenSteps ??= new Set()).add(step);
        continue;
      }
      const seconds = (view.engagedMs ?? (views[index + 1]?.time ?? view.time) - view.time) / 1000;
      const position = this.page.length - firstView;
      const opener = view.from === current ? undefined : this.positionOf(view.from, firstView);
      // A view that came from its own page is a reload, perhaps in another tab.
      const reloaded = view.page === current ? position - 1 : view.page === view.from ? opener : undefined;
      if (reloaded !== undefined) {
        this.dwell[firstView + reloaded] += seconds;
        continue;
      }
      const page = this.pages.idOf(view.page);
      if (view.title) this.titles[page] = view.title;
      this.page.push(page);
      this.parent.push(opener ?? position - 1);
      this.dwell.push(seconds);
      this.latestView[page] = firstView + position;
      current = view.page;
    }
    if (current === undefined) return;
    this.drafts.push({
      id,
      start: views[0].time,
      firstView,
      endView: this.page.length,
      source: this.labels.idOf(source ?? 'direct'),
      device: this.labels.idOf(device ?? 'unknown'),
    });
  }

  /** Where a page was last seen in the session that begins at `firstView`. */
  private positionOf(name: string | undefined, firstView: number): number | undefined {
    const page = name === undefined ? undefined : this.pages.find(name);
    return page !== undefined && this.latestView[page] >= firstView
      ? this.latestView[page] - firstView
      : undefined;
  }

  /** Page ids follow the order of time, so the order in which sessions were added changes nothing. */
  build(): Traffic {
    const drafts = this.drafts.toSorted((a, b) => a.start - b.start || (a.id < b.id ? -1 : 1));
    const pages = new Interner();
    const renamed = new Int32Array(this.pages.size).fill(-1);
    const offsets = new Uint32Array(drafts.length + 1);
    const items = new Int32Array(this.page.length);
    const parent = new Int32Array(items.length);
    const dwell = new Float32Array(items.length);
    let view = 0;
    for (const [session, { firstView, endView }] of drafts.entries()) {
      for (let drafted = firstView; drafted < endView; drafted++, view++) {
        const page = this.page[drafted];
        if (renamed[page] < 0) renamed[page] = pages.idOf(this.pages.names[page]);
        items[view] = renamed[page];
        parent[view] = drafted === firstView ? NO_PARENT : offsets[session] + this.parent[drafted];
        dwell[view] = this.dwell[drafted];
      }
      offsets[session + 1] = view;
    }
    const views = new Sequences(offsets, items);
    return {
      pages,
      titles: new Map(this.titles.flatMap((title, page) => (title ? [[renamed[page], title]] : []))),
      views,
      parent,
      dwell,
      walks: longestBranches(views, parent),
      start: new Float64Array(drafts.map(({ start }) => start)),
      source: new Int32Array(drafts.map(({ source }) => source)),
      device: new Int32Array(drafts.map(({ device }) => device)),
      labels: this.labels,
      end: this.end,
      broken: this.broken,
      prefetch: this.prefetch,
    };
  }
}

function longestBranches(views: Sequences, parent: Int32Array): Sequences {
  const depth = new Int32Array(parent.length);
  const offsets = new Uint32Array(views.count + 1);
  const items = new Int32Array(parent.length);
  for (let session = 0; session < views.count; session++) {
    let deepest = views.offsets[session];
    for (let view = deepest + 1; view < views.offsets[session + 1]; view++) {
      depth[view] = depth[parent[view]] + 1;
      if (depth[view] > depth[deepest]) deepest = view;
    }
    for (let view = deepest; view !== NO_PARENT; view = parent[view]) {
      items[offsets[session] + depth[view]] = views.items[view];
    }
    offsets[session + 1] = offsets[session] + depth[deepest] + 1;
  }
  return new Sequences(offsets, items.subarray(0, offsets[views.count]));
}

export function trafficOf(sessions: Iterable<Session>): Traffic {
  const builder = new TrafficBuilder();
  for (const session of sessions) builder.add(session);
  return builder.build();
}
