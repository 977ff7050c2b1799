import { DAY } from '../support/time.js';

/** Every limit on what comes in. docs/protocol.md states them. */
export const LIMITS = {
  /** Browsers refuse to send more than this from a page that is closing. */
  bodyBytes: 65_536,
  eventsPerBeacon: 100,
  /** An office of 500 people who each open a page every two seconds sends half of this. */
  eventsPerMinutePerAddress: 60_000,
  /** MongoDB holds this one, so a change needs a migration. */
  viewsPerSession: 1000,
  /** How long a sender may hold a view back. */
  viewAgeMs: 7 * DAY,
  urlLength: 8192,
  /** Of a page's name, once it is decoded and its other parameters are gone. */
  pageLength: 1024,
  /** Longer titles and sources are cut. */
  titleLength: 200,
  sourceLength: 100,
  /** Events that may wait for MongoDB before the collector answers 503. */
  queuedEvents: 10_000,
} as const;
