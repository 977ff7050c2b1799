import type { Renaming } from '../../../contract/page/renaming.js';
import { Interner } from '../../../support/interner.js';
import { Sequences } from '../../../support/sequences.js';
import type { Sections } from './sections.js';

export const NO_PARENT = -1;
export const NO_NETWORK = -1;
/** Stands for all the pages past a run's limit. */
export const OTHER_PAGES = '/:other';

export type SetAsideReason = 'stray-date' | 'overlong-visit' | 'one-network' | 'unconfirmed-404';

export const NO_CAMPAIGN = '(none)';

/** Every event, session after session and in order of time. */
export interface EventColumns {
  names: Interner;
  /** By session: where its events begin, with one more entry for the end. */
  offsets: Uint32Array;
  /** By event: an id in `names`. */
  name: Int32Array;
  /** The first view that was entered after it. For one on the last page, that is the session's end. */
  nextView: Int32Array;
  /** Zero where it has none. */
  value: Float64Array;
}

/** A visit's meeting with a missing page. */
export interface BrokenStep {
  page: string;
  /** Absent where it came from outside. */
  from?: string;
  /** No referrer named `from`. It is only the page that was seen before. */
  isGuessed: boolean;
  time: number;
  network: number;
  source: string;
  /** Visits that met nothing but missing pages are no sessions of the traffic, and are numbered after those. */
  session: number;
}

/** Sessions in columns, oldest first, with reloads collapsed and broken pages set aside: all that it takes to count them. */
export interface Census {
  /** Page names by page id. */
  pages: Interner;
  sections: Sections;
  /** Each session's page ids in order of time. An index into `views.items` is a view. */
  views: Sequences;
  events: EventColumns;
  /** By session: milliseconds since 1970. */
  start: Float64Array;
  /** By session: 1 where it sent only events. Its one view stands for their page, and is no page view. */
  implied: Uint8Array;
  /** By session: an id in `labels`. */
  source: Int32Array;
  channel: Int32Array;
  /** NO_CAMPAIGN is the label of a visit without one. */
  campaign: Int32Array;
  device: Int32Array;
  labels: Interner;
  /** The time of the last view. */
  end: number;
  /** One entry for each session that met a broken page from a given page (absent: from outside). */
  broken: BrokenStep[];
  prefetch: { made: number; used: number };
  /** What was read and then left out, so that it cannot bend the rest. */
  setAside: Partial<Record<SetAsideReason, { sessions: number; views: number }>>;
  /** Views of the kept sessions that are not among `views`. */
  uncounted: Record<'not-found' | 'reload', number>;
  /** How many rare pages count as the one page `OTHER_PAGES`. */
  foldedPages: number;
}

/**
 * The same, with how each session moved. A session is a tree: a view's parent is the view it was opened from, so
 * tabs invent no steps.
 */
export interface Traffic extends Census, Renaming {
  /** By page id: the title that its views carried most often. */
  titles: Map<number, string>;
  /** By view: the view it came from, or NO_PARENT for an entry. */
  parent: Int32Array;
  /** By view: engaged time, or else time until the next view, in seconds. Zero where unknown. */
  dwell: Float32Array;
  /** By view: seconds from the start of its session. */
  elapsed: Float32Array;
  /** Each session's longest branch from its entry: a path that was really walked. */
  walks: Sequences;
  /** By session: an id of the network that sent it, or NO_NETWORK where networks tell nobody apart. */
  network: Int32Array;
}
