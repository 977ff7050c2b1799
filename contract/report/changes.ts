/** A difference from the same weekday that chance does not explain. */
export interface Change {
  /**
   * What was counted: all sessions, those that saw a page, came from a source or met a missing page,
   * or (`exits`) those that ended at a page.
   */
  kind: 'sessions' | 'page' | 'source' | 'broken' | 'exits';
  page?: string;
  source?: string;
  sessions: number;
  /** The mean of the earlier days. For `exits`, what their rate of leaving would have given. */
  usual: number;
  /** For `exits`, the sessions that saw the page. */
  of?: number;
}

export interface Changes {
  /** The last whole day, as YYYY-MM-DD in the site's time zone. Absent where there is none. */
  day?: string;
  /** How many earlier days of the same weekday it was compared with. Zero where there are too few. */
  weeksCompared: number;
  /** At most three, the largest first. */
  found: Change[];
}
