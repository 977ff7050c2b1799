import type { VisitFilter } from './filter.js';

/** The longest trail that can be explored, in pages. */
export const MAX_CHOSEN = 12;

export interface ExploreQuery {
  /** The run whose visits are meant. Without one, they are those of the filter's dates. */
  run?: string;
  filter: VisitFilter;
  /** The pages or sections chosen so far. */
  chosen: string[];
  /** Backward, each page of the trail comes before the one chosen ahead of it. */
  direction: 'forward' | 'backward';

  /** Patterns such as `/blog/*`. Pages that match one count as one page, and so do steps among them. */
  sections: string[];
  /** Keeps the first column to pages whose name or title holds this text, whatever its case and accents. */
  search?: string;
  /** How many rows each column shows before "others". */
  rows: number[];
}

export interface ExploreRow {
  page: string;
  title?: string;
  /** For a section, how many pages it folds. */
  folds?: number;
  count: number;
}

/** `total + extraTabs` equals the counts of `rows`, `others` and `ended` together. */
export interface ExploreColumn {
  /** The count of the row chosen in the column before. In the first column, all views. */
  total: number;
  /** Steps beyond the first from one view, as when links are opened in several tabs. */
  extraTabs: number;
  /** The busiest first. The chosen row is always among them. */
  rows: ExploreRow[];
  others: { pages: number; count: number };
  /** Views with no further step: the visit ended there or, backward, began there. */
  ended: number;
  /** Under a search: how many pages match it. */
  matches?: number;
}

/** A step of the trail, as it was followed. */
export interface TrailStep {
  /** The chosen page, or the section into which it is folded. */
  page: string;
  /** How many of the query's `chosen` lead up to here. */
  chosen: number;
  /** No visit to it is on record, under any filter. */
  isUnknown?: true;
}

export interface Exploration {
  /** Visits that pass the filters. */
  sessions: number;
  /** Set where a run kept only a sample of one visit in so many. */
  oneIn?: number;
  /** It ends before a section that is not folded. */
  trail: TrailStep[];
  /** One more than the trail has steps. */
  columns: ExploreColumn[];
  /** Those of the query's sections that fold no page, if there are any. */
  emptyFolds?: string[];
  /** What there is to filter by, the busiest first. */
  groups: { id: string; name: string }[];
  sources: string[];
  devices: string[];
  /** The site's sections, which can be folded. */
  sections: string[];
}
