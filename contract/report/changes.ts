/** What is counted day by day. */
export interface ChangeSubject {
  /**
   * All sessions, or those that saw a page, came from a source, met a missing page or reached a goal.
   * Two are rates: of the sessions that saw a page, those that ended there (`exits`), and of those that took
   * a step of a goal's funnel, those lost there (`step`).
   */
  kind: 'sessions' | 'page' | 'source' | 'broken' | 'exits' | 'goal' | 'step';
  /** A page, or a section such as `/blog/*`. */
  page?: string;
  source?: string;
  /** The goal's name. */
  goal?: string;
  step?: string;
}

/** The subject's sessions among all that began from one day to another, both included. */
export interface CountedDays {
  since: string;
  until: string;
  sessions: number;
  /** For `exits` and `step`, the sessions that saw the page or took the step. For a `goal`, all sessions. */
  of?: number;
}

/** The visits without which there would be little or no change. */
export interface ChangeCause {
  source?: string;
  /** A page, or a section whose pages are too rare to speak of. */
  entry?: string;
  device?: string;
  /** Those of the counted sessions that have all of the above. */
  sessions: number;
}

/** A difference from the same weekdays before it, which chance does not explain and which held on the last day. */
export interface Change extends ChangeSubject {
  /** On the last whole day. */
  sessions: number;
  /** The mean of that weekday in `before`. For `exits` and `step`, what its rate would have given. */
  usual: number;
  /** For `exits` and `step`, the sessions that saw the page or took the step on that day. */
  of?: number;
  /** The last day alone, a step to a new level, or a steady rise or fall. */
  shape: 'day' | 'shift' | 'trend';
  /** Its first day. Absent for a trend that is as old as the days compared. */
  began?: string;
  /** From `began` to the last whole day. For a trend, its last week. */
  counted: CountedDays;
  /** What those are compared with: up to four weeks before it began. An older report lacks it. */
  before?: CountedDays;
  /** Sessions a day on the whole days of `counted`, or their rate for `exits` and `step`. */
  level: number;
  /** The same on the same weekdays of `before`. */
  usualLevel: number;
  cause?: ChangeCause;
  /** For a source: about as many visits moved between `direct` and other sources, so only their labels may differ. */
  isRelabelled?: boolean;
  /** Changes that are part of this one, such as the source and the page of a campaign. */
  related?: Change[];
}

export interface Changes {
  /** The last whole day, as YYYY-MM-DD in the site's time zone. Absent where there is none. */
  day?: string;
  /** How many earlier days of the same weekday it was compared with. Zero where there are too few. */
  weeksCompared: number;
  /** How many whole days were searched for changes. Zero where there are too few. */
  daysCompared: number;
  /** At most three: those of the goals first, and then the largest. */
  found: Change[];
}

/** The changes that were found, and those that are part of them. */
export const everyChange = ({ found }: Changes): Change[] =>
  found.flatMap((change) => [change, ...(change.related ?? [])]);
