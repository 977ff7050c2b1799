import type { VisitFilter } from '../filter.js';

/** A change to the site that its visits give cause for. */
export interface Edit {
  /** Look into a `leak`, `mend` a broken link, `redirect` a missing page, or add a `link`. */
  kind: 'leak' | 'mend' | 'redirect' | 'link';
  /** The page or step that leaks, the missing page, or the page to link to. */
  at: string;
  /** The page that the link is on, or that the lost visits came from. */
  from?: string;
  /** For `mend`: how many more pages link to the missing one. */
  otherLinks?: number;
  device?: string;
  /** The visits that came to harm, and the filter that picks them. */
  visits: number;
  filter: VisitFilter;
  /** Those in the earlier and in the later half of the window's visits. */
  halves: [number, number];
  /** The window's conversions of the main goal that are at stake. Absent without a goal that has enough of them. */
  conversions?: number;
}
