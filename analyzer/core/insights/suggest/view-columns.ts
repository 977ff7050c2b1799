import type { SessionColumns } from '../../forecasters/colony/training-data.js';
import type { GoalAhead } from '../../goals/ahead.js';
import { NO_PARENT } from '../../traffic/index.js';

/** A run of sessions, view after view. */
export interface ViewColumns {
  /** By view: its page. */
  pages: Int32Array;
  /** By view: how many views back the one that opened it is. Zero starts a session. */
  back: Uint16Array;
  /** By page: its views here. */
  counts: Int32Array;
  /** What one of these visits stands for in a week of the site's traffic. */
  weekly: number;
  /** By view: where its visit stood towards the main goal, as `Ahead` has it. */
  ahead?: Uint8Array;
}

/** The sessions from `first` on, of a site that has `sessionsAWeek`. */
export function viewColumnsOf(
  { views, parent }: Pick<SessionColumns, 'views' | 'parent'>,
  pageCount: number,
  sessionsAWeek: number,
  first = 0,
  goal?: GoalAhead,
): ViewColumns {
  const offset = views.offsets[first];
  const pages = views.items.subarray(offset);
  const back = new Uint16Array(pages.length);
  const counts = new Int32Array(pageCount);
  for (let view = 0; view < pages.length; view++) {
    const opener = parent[offset + view];
    if (opener !== NO_PARENT) back[view] = Math.min(offset + view - opener, 0xffff);
    counts[pages[view]]++;
  }
  const weekly = sessionsAWeek / Math.max(1, views.offsets.length - 1 - first);
  // Both end with the latest view.
  return { pages, back, counts, weekly, ahead: goal?.byView.subarray(goal.byView.length - pages.length) };
}

export function sessionStart({ back }: ViewColumns, view: number): number {
  return back.lastIndexOf(0, view);
}

export function sessionEnd({ back }: ViewColumns, view: number): number {
  const next = back.indexOf(0, view + 1);
  return next < 0 ? back.length : next;
}

/** The first view of a page in each session that has one. */
export function firstViews(visits: ViewColumns, page: number): number[] {
  const views: number[] = [];
  let view = visits.pages.indexOf(page);
  for (; view >= 0; view = visits.pages.indexOf(page, sessionEnd(visits, view))) views.push(view);
  return views;
}
