import type { Changes } from './changes.js';
import type { DayOfTraffic } from './days.js';

/** The head of a list that is ranked by the sessions affected, and the length of the whole. */
export interface Ranked<Item> {
  total: number;
  top: Item[];
}

/** The first pages of all sessions. A node's sessions are those that `left` plus those that go on. */
export interface Flow {
  /** Steps count from zero. A node without a page stands for all the other pages of its step. */
  nodes: { step: number; page?: string; sessions: number; left: number }[];
  /** `from` and `to` are indexes into `nodes`. */
  links: { from: number; to: number; sessions: number }[];
}

/** The busiest pages, and the busiest trails among them. */
export interface SiteMap {
  pages: { page: string; sessions: number; entries: number; exits: number }[];
  trails: { from: string; to: string; sessions: number }[];
}

/** Visitors passed through two or more pages on their way from one page to another, where they stayed. */
export interface Detour {
  from: string;
  to: string;
  sessions: number;
  /** The commonest pages in between. */
  via: string[];
  /** Whether `from` links to `to`. Absent where its links are unknown. */
  linked?: boolean;
}

/** Visitors opened `to` and came straight back to `from`, or went to and fro between the two. */
export interface BackAndForth {
  from: string;
  to: string;
  sessions: number;
  /** Sessions that took the step at all. */
  of: number;
}

/** Visitors who click through to this page leave the site far more often than on other pages. */
export interface DeadEnd {
  page: string;
  sessions: number;
  /** Sessions that clicked through to it. */
  of: number;
  /** The rate of leaving on the other pages. */
  usualRate: number;
}

/** A page that answered 404 or 410. */
export interface BrokenLink {
  page: string;
  /** The page that links to it. Absent where visitors came from outside the site. */
  from?: string;
  /** Zero for a link that only the crawl has followed. */
  sessions: number;
}

/** A page that the crawl found and no session saw. */
export interface UnreachedPage {
  page: string;
  /** The busiest page that links to it, and the sessions that saw that one. */
  from?: string;
  sessions: number;
}

/** What the traffic says of the site itself: changes, flows and trouble spots. */
export interface Insights {
  /** Whole days in the site's time zone, oldest first. */
  days: DayOfTraffic[];
  changes: Changes;
  flow: Flow;
  map: SiteMap;
  /** A page left within this time was passed through, not read. */
  skimSeconds: number;
  detours: Ranked<Detour>;
  backAndForth: Ranked<BackAndForth>;
  deadEnds: Ranked<DeadEnd>;
  brokenLinks: Ranked<BrokenLink>;
  /** Absent where there was no crawl and no pages file. */
  unreached?: Ranked<UnreachedPage>;
  prefetch: { made: number; used: number; wasted: number };
}
