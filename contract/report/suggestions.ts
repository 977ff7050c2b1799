/** What a link from one page to another changes. Counts are for a week of traffic like the window's. */
export interface LinkEffect {
  /** Visits that see the page which the link is on. */
  visits: number;
  /** Visits that go straight from it to the target, without and with the change. */
  clicksBefore: number;
  clicksAfter: number;
  /** Visits that go on from it to the target by any route, without and with the change. */
  reachedBefore: number;
  reachedAfter: number;
}

/** The answer to "what if this link were added, or removed?" */
export interface WhatIf {
  change: 'add' | 'remove';
  from: string;
  to: string;
  effect: LinkEffect;
  /** The pages whose weekly views would change most. */
  pages: { page: string; before: number; after: number }[];
}

export interface SuggestedLink {
  from: string;
  to: string;
  /** Counted in the window's real visits. */
  evidence: {
    /** Visits that saw `from`. */
    visits: number;
    /** Those that went on to `to` by way of other pages. */
    detours: number;
    /** The mean number of clicks that this took them. */
    clicks: number;
    /** Their commonest route, from `from` to `to`. */
    route: string[];
    /** Words that matter on both pages. */
    sharedWords: string[];
  };
  effect: LinkEffect;
  /** Clicks a week that visitors would be spared. Suggestions are ranked by it. */
  clicksSaved: number;
}

/** A link that was suggested, and that a later crawl found. */
export interface AdoptedLink {
  from: string;
  to: string;
  suggestedAt: string;
  foundAt: string;
  estimated: LinkEffect;
  /** Visits that have seen `from` since the link was found. */
  visitsSince: number;
  /**
   * What they did, scaled to `estimated.visits`, so that each figure stands beside its namesake there.
   * Absent until there are enough of them.
   */
  observed?: Pick<LinkEffect, 'clicksAfter' | 'reachedAfter'>;
}

/** Links worth adding, and what became of those that were added. */
export interface Suggestions {
  /** Best first. */
  links: SuggestedLink[];
  /** Newest first. */
  adopted: AdoptedLink[];
  /** A plain sentence on why no link could be suggested, such as that the site's links are unknown. */
  note?: string;
}
