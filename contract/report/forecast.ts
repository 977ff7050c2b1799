/** A forecast figure, and the range that should hold the outcome eight times in ten. */
export interface Range {
  expected: number;
  low: number;
  high: number;
}

export interface Journey {
  pages: string[];
  /** The share of visits of two or more pages that will resemble it (similarity 0.6 or more). */
  share: Range;
  /** The part of that share which no earlier journey in the list explains. */
  adds: number;
  /** The id of the group that walks it most. */
  group?: string;
}

export interface ViewForecast {
  day: Range;
  week: Range;
}

export interface Forecast {
  /** In the order of what each adds, so any first k are a good k. */
  journeys: Journey[];
  /** Views in the day and the week that follow `from`. Absent with less than a day of traffic. */
  views?: { from: string; total: ViewForecast; pages: ({ page: string } & ViewForecast)[] };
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
  journey: string[];
  /** In these three, `name` is a page. */
  pages: Share[];
  entries: Share[];
  exits: Share[];
  sources: Share[];
  devices: Share[];
}
