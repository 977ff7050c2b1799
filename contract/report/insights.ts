import type { Changes } from './changes.js';
import type { DayOfTraffic } from './days.js';

/** A list that is ranked by the sessions affected. Only in an older report is `top` shorter than `total`. */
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
  /** The sessions that took just those. */
  viaSessions?: number;
  /** Whether `from` links to `to`. Absent where neither the crawl nor clicks tell. */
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
  /** The page that links to it, as a referrer or the crawl showed. Absent where no link is known. */
  from?: string;
  /** Without a link: the page that most of these sessions had seen just before. */
  after?: string;
  /** Zero for a link that only the crawl has followed. */
  sessions: number;
  /** Visits meet the link now, but have not for long enough to call for an edit. */
  isNew?: boolean;
}

/** A page that the crawl found and no session saw. */
export interface UnreachedPage {
  page: string;
  /** The busiest page that links to it, and the sessions that saw that one. */
  from?: string;
  sessions: number;
}

/** The sessions that began at one page or section, or came from one source. */
export interface Arrivals {
  name: string;
  sessions: number;
  /** Those that saw a second page. */
  wentOn: number;
  /** Set where far more go on than among all the other sessions, or far fewer, beyond chance. */
  verdict?: 'keeps' | 'loses';
  /** The share of the other sessions that go on. */
  usualRate: number;
}

/** What the traffic says of the site itself: changes, flows and trouble spots. */
export interface Insights {
  /** Whole days in the site's time zone, oldest first. */
  days: DayOfTraffic[];
  changes: Changes;
  /** The busiest first. */
  arrivals: Record<'entries' | 'sources', Arrivals[]>;
  /** Here and in the map, a folded section stands for its pages. */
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
