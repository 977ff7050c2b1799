export interface CoverageSummary {
  /** The span of the traffic. Absent where there is none. */
  from?: string;
  to?: string;
}

/** A whole day in the site's time zone. */
export interface DayOfTraffic {
  day: string;
  sessions: number;
  views: number;
}
