/** A forecast figure, and the range that should hold the outcome eight times in ten. */
export interface Range {
  expected: number;
  low: number;
  high: number;
}

/** A route that fewer visits took is no journey. */
export const FEWEST_TAKERS = 5;

/** A route that visits take: each of its pages is opened from the one before, anywhere in the visit. */
export interface Journey {
  pages: string[];
  /** How many of the window's visits took it. Absent only with `sharesAreOfLikeVisits`. */
  visits?: number;
  /** The part of the coming visits of two or more pages that will take it. A visit may take several journeys. */
  share: Range;
  /** The part of that share whose visits take no earlier journey in the list. These add up to 1 at most. */
  adds: number;
  /** The id of the group that takes it most. */
  group?: string;
}

export interface ViewForecast {
  day: Range;
  week: Range;
}

export interface Forecast {
  /** The 20 that together resemble most visits, by share; then any further ones, by share. They name pages only. */
  journeys: Journey[];
  /** The same for routes through a folded section, whose pattern stands for its pages. Absent where none is folded. */
  sectionJourneys?: Journey[];
  /**
   * Marks a report of format 2 or older. Its journeys need not have been taken, they are not in order of share,
   * and `share` and `adds` count the visits that resemble them (similarity 0.6 or more).
   */
  sharesAreOfLikeVisits?: true;
  /** Views in the day and the week that follow `from`. Absent with less than a day of traffic. */
  views?: {
    from: string;
    total: ViewForecast;
    /** The busiest, less the rare pages of folded sections. */
    pages: ({ page: string } & ViewForecast)[];
    /** The folded ones, each with its pattern as `page`. An older report has none. */
    sections?: ({ page: string } & ViewForecast)[];
  };
}

export interface Share {
  name: string;
  share: number;
}

export interface Group {
  /** Stays the same from night to night, as does the name. */
  id: string;
  name: string;
  /** Of the visits of two or more pages. */
  share: number;
  sessions: number;
  /** Words that steer its clicks, strongest first. Empty where clicks show no interest. */
  keywords: string[];
  /** The route most like its visits, of those that at least five of them took. Empty where there is none. */
  journey: string[];
  /** In these three, `name` is a page or a folded section. */
  pages: Share[];
  entries: Share[];
  exits: Share[];
  sources: Share[];
  devices: Share[];
}
