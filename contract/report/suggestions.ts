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
  /** The change in conversions of the main goal, if those who are led there do as others there do. */
  conversions?: number;
}

export interface LinkChange {
  change: 'add' | 'remove';
  from: string;
  to: string;
}

/** The answer to "what if this link were added, or removed?" */
export interface WhatIf extends LinkChange {
  effect: LinkEffect;
  /** The name of the goal that `effect.conversions` counts. */
  goal?: string;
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
    /** Those in the earlier and in the later half of the window's visits. An older report lacks them. */
    halves?: [number, number];
    /** The mean number of clicks that this took them. */
    clicks: number;
    /** Their commonest route, from `from` to `to`. */
    route: string[];
    /** How many of them took it. */
    routeVisits?: number;
    /** Words that matter on both pages. */
    sharedWords: string[];
  };
  effect: LinkEffect;
  /** Clicks a week that visitors would be spared. Suggestions are ranked by it. */
  clicksSaved: number;
}

export interface OpenSuggestion {
  from: string;
  to: string;
  /** The last run that suggested it. */
  suggestedAt: string;
  estimated: LinkEffect;
}

/** A link that was suggested, and that a later crawl found. */
export interface AdoptedLink extends OpenSuggestion {
  foundAt: string;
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
  /** This run's links and earlier ones, which later crawls look out for. */
  open?: OpenSuggestion[];
  /** A plain sentence on why no link could be suggested, such as that the site's links are unknown. */
  note?: string;
}
