import { channelOf, sourceName } from '../../../contract/channel.js';
import { withoutRepeatedIds } from '../../../contract/event.js';
import type { Session, SessionEvent, View } from '../../../contract/session.js';
import { firstWhere } from '../../../support/arrays.js';
import { hashOf } from '../../../support/hash.js';
import { Interner } from '../../../support/interner.js';
import { DAY } from '../../../support/time.js';
import { type BrokenStep, NO_CAMPAIGN, NO_NETWORK } from './index.js';

/** No visit pauses for this long, so the views on either side are judged apart. */
const LONGEST_PAUSE = DAY;
export const NO_TITLE = -1;

/** A session as it was read. Its views are those from `firstView` up to `endView`, and it may have none. */
export interface Draft {
  id: string;
  start: number;
  end: number;
  firstView: number;
  endView: number;
  /** Ids in `labels`. */
  source: number;
  channel: number;
  campaign: number;
  device: number;
  /** A hash, which is the same in all drafts. */
  network: number;
  /** The day on which it reached the collector, which a sender cannot choose. */
  arrivalDay: number;
  isImplied: boolean;
  /** Whether its browser told the tracker which pages were missing. A log tells for every browser. */
  knowsStatus: boolean;
  /** Where it did not: the views whose parent is only the page before, counted from the first. */
  guessed?: number[];
  prefetchesMade: number;
  prefetchesUsed: number;
  /** How many of the views that were read became none of its own. */
  reloads: number;
  notFound: number;
  broken?: (Omit<BrokenStep, 'session'> & { title?: string })[];
  /** `nextView` is counted from the first view. */
  events?: { name: string; nextView: number; value: number }[];
}

export const lengthOfDraft = ({ firstView, endView }: Draft): number => endView - firstView;

/** WebKit gives a script no response status, and every browser on iOS is WebKit. */
function knowsStatus({ browser = '', system, sender, views }: Session): boolean {
  if (system !== 'iOS' && !/safari|webkit|epiphany/i.test(browser)) return true;
  // A log has no sender, titles or engaged times.
  return !sender && views.every(({ title, engagedMs }) => title === undefined && engagedMs === undefined);
}

/** Takes sessions one at a time and in any order, so that they need not all be held as objects. */
export class Drafts {
  all: Draft[] = [];
  readonly pages = new Interner();
  readonly labels = new Interner();
  readonly titles = new Interner();
  /** These five are by view. A parent is counted from its session's first view. */
  readonly page: number[] = [];
  readonly parent: number[] = [];
  readonly dwell: number[] = [];
  readonly elapsed: number[] = [];
  readonly title: number[] = [];

  /** These two are by page. */
  private readonly latestView: number[] = [];
  private readonly latestTitle: number[] = [];

  add(session: Session): void {
    const { views } = session;
    let events = session.events && withoutRepeatedIds(session.events.toSorted((a, b) => a.time - b.time));
    for (let first = 0, end = 1; first < views.length; first = end++) {
      while (end < views.length && Math.abs(views[end].time - views[end - 1].time) <= LONGEST_PAUSE) end++;
      const draft = this.addViews(session, end - first === views.length ? views : views.slice(first, end));
      if (!events) continue;
      const next = views.at(end)?.time ?? Infinity;
      draft.events = events.filter(({ time }) => time < next).map((event) => this.place(event, draft));
      events = events.slice(draft.events.length);
    }
  }

  private place({ name, time, value = 0 }: SessionEvent, draft: Draft) {
    const seconds = (time - draft.start) / 1000;
    return {
      name,
      value,
      nextView: firstWhere(lengthOfDraft(draft), (view) => this.elapsed[draft.firstView + view] > seconds),
    };
  }

  private addViews(session: Session, views: View[]): Draft {
    const { id, source, campaign, device, sender } = session;
    const firstView = this.page.length;
    const draft: Draft = {
      id,
      start: views[0].time,
      end: 0,
      firstView,
      endView: firstView,
      source: this.labels.idOf(sourceName(source)),
      channel: this.labels.idOf(channelOf(session)),
      campaign: this.labels.idOf(campaign ?? NO_CAMPAIGN),
      device: this.labels.idOf(device ?? 'unknown'),
      network: sender ? hashOf(sender.network) >>> 1 : NO_NETWORK,
      arrivalDay: sender ? Math.floor(sender.time / DAY) : 0,
      isImplied: views[0].implied === true,
      knowsStatus: knowsStatus(session),
      guessed: undefined,
      prefetchesMade: 0,
      prefetchesUsed: 0,
      reloads: 0,
      notFound: 0,
      broken: undefined,
      events: undefined,
    };
    let brokenSteps: Set<string> | undefined;
    let current: string | undefined;
    for (let index = 0; index < views.length; index++) {
      const view = views[index];
      draft.prefetchesMade += view.prefetches ?? 0;
      if (view.prefetched) draft.prefetchesUsed++;
      draft.end = Math.max(draft.end, view.time);
      if (view.notFound) {
        const from = view.from ?? current;
        const step = `${from} ${view.page}`;
        draft.notFound++;
        if (!brokenSteps?.has(step))
          (draft.broken ??= []).push({
            page: view.page,
            from,
            isGuessed: from !== view.from,
            time: view.time,
            network: draft.network,
            source: sourceName(source),
            title: view.title,
          });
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
        draft.reloads++;
        continue;
      }
      if (!draft.knowsStatus && opener === undefined && view.from !== current)
        (draft.guessed ??= []).push(position);
      const page = this.pages.idOf(view.page);
      this.page.push(page);
      this.parent.push(opener ?? position - 1);
      this.dwell.push(seconds);
      this.elapsed.push((view.time - draft.start) / 1000);
      this.title.push(view.title ? this.titleId(page, view.title) : NO_TITLE);
      this.latestView[page] = firstView + position;
      current = view.page;
    }
    draft.endView = this.page.length;
    this.all.push(draft);
    return draft;
  }

  /** Forgets the other sessions. */
  keepOnly(isKept: (draft: Draft) => boolean): void {
    const columns = [this.page, this.parent, this.dwell, this.elapsed, this.title];
    let views = 0;
    this.all = this.all.filter(isKept);
    for (const draft of this.all) {
      for (const column of columns) column.copyWithin(views, draft.firstView, draft.endView);
      [draft.firstView, draft.endView] = [views, (views += lengthOfDraft(draft))];
    }
    for (const column of columns) column.length = views;
    this.latestView.fill(-1);
  }

  timeOf(draft: Draft, view: number): number {
    return draft.start + Math.round(1000 * this.elapsed[view]);
  }

  /** Makes broken steps of some of a draft's views, as if they had been read as not found. */
  markMissing(draft: Draft, isMissing: (view: number) => boolean): void {
    const { firstView, endView } = draft;
    const names = this.page.slice(firstView, endView).map((page) => this.pages.names[page]);
    const guessed = new Set(draft.guessed);
    /** By position: how many of the views before it stay. */
    const keptBefore = [0];
    for (let position = 0; position < names.length; position++) {
      const [view, kept] = [firstView + position, keptBefore[position]];
      const parent = this.parent[view];
      const isKept = !isMissing(view);
      keptBefore.push(kept + Number(isKept));
      if (isKept) {
        for (const column of [this.page, this.dwell, this.elapsed, this.title])
          column[firstView + kept] = column[view];
        const hasParent = parent >= 0 && keptBefore[parent + 1] > keptBefore[parent];
        this.parent[firstView + kept] = hasParent ? keptBefore[parent] : kept - 1;
        continue;
      }
      draft.notFound++;
      (draft.broken ??= []).push({
        page: names[position],
        from: names[parent],
        isGuessed: parent >= 0 && guessed.has(position),
        time: this.timeOf(draft, view),
        network: draft.network,
        source: this.labels.names[draft.source],
      });
    }
    draft.endView = firstView + keptBefore[names.length];
    for (const event of draft.events ?? []) event.nextView = keptBefore[event.nextView];
  }

  /** A page's title is nearly always the same as last time, and comparing costs less than hashing. */
  private titleId(page: number, title: string): number {
    const latest = this.latestTitle[page];
    return this.titles.names[latest] === title ? latest : (this.latestTitle[page] = this.titles.idOf(title));
  }

  /** Where a page was last seen in the session that begins at `firstView`. */
  private positionOf(name: string | undefined, firstView: number): number | undefined {
    const page = name === undefined ? undefined : this.pages.find(name);
    return page !== undefined && this.latestView[page] >= firstView
      ? this.latestView[page] - firstView
      : undefined;
  }
}
