/** A time without any visit, so unlike the site that its traffic is taken to be unknown. */
export interface Gap {
  from: string;
  to: string;
  /** About how many visits the site usually has in that time. */
  usual: number;
}

/** For which time the traffic is known. */
export interface KnownTime {
  /** Where the records end and the forecasts begin: the run's time for a tracked site, or else the files' end. */
  until: string;
  /** The length of the known time, in days of 24 hours. */
  days: number;
  /** Oldest first. */
  gaps: Gap[];
  /** The site is tracked, and its last gap still lasted when the run began. */
  isSilent: boolean;
}

export interface CoverageSummary {
  /** The span of the traffic. All three are absent where there is none. */
  from?: string;
  to?: string;
  known?: KnownTime;
}

/** A whole day in the site's time zone. One that is missing from the records, even in part, is never listed. */
export interface DayOfTraffic {
  day: string;
  sessions: number;
  views: number;
}
