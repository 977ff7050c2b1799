import { DAY } from '../support/time.js';

/** Every limit on what comes in. docs/protocol.md states them. A record is a view or an event in a beacon. */
export const LIMITS = {
  /** Browsers refuse to send more than this from a page that is closing. */
  bodyBytes: 65_536,
  recordsPerBeacon: 100,
  /** An office of 500 people who each open a page every two seconds sends half of this. */
  recordsPerMinutePerAddress: 60_000,
  /** What one network may store, for each record of its limit: in a minute, and in a day. A usual view takes 150. */
  bytesPerRecord: { minute: 250, day: 10_000 },
  /** Pages, campaigns and events' details that a collector has not seen before, from one network to one site. */
  newPagesPerHour: 5000,
  newEventNamesPerHour: 100,
  /** Names of dropped parameters that are counted for a site in a day. */
  parametersPerDay: 200,
  /** MongoDB holds this one, so a change needs a migration. */
  viewsPerSession: 1000,
  eventsPerSession: 1000,
  /** How long a sender may hold a record back. */
  viewAgeMs: 7 * DAY,
  urlLength: 8192,
  /** Of a page's name, once it is decoded and its other parameters are gone. */
  pageLength: 1024,
  /** Longer titles, campaign tags and names of events are cut. */
  titleLength: 200,
  sourceLength: 100,
  eventNameLength: 100,
  /** A longer id is stored as a hash. */
  eventIdLength: 100,
  /** Above or below zero. Past it, the event is kept without a value. */
  eventValue: 1e12,
  /** Records that may wait for MongoDB before the collector answers 503. */
  queuedRecords: 10_000,
} as const;
