import type { Session } from '../contract/session.js';
import { DAY } from '../support/time.js';
import { BOOKING, withCampaign } from './booking.js';
import { throughFunnel, withFunnel } from './funnel.js';
import { sampleSite } from './sample.js';
import { simulate, type SimulatedSession } from './simulate.js';
import { type SimulatedSite, withLink } from './site.js';

const DAYS = 28;
const SESSIONS_A_DAY = 200;
const NEWSLETTER_SESSIONS = 110;
const NIGHTS = 5;
/** The owner adds one of the suggested links just before the night that was this many days ago. */
const LINK_ADDED = 3;

export interface Night {
  time: number;
  /** The site as that night's crawl finds it. */
  site: SimulatedSite;
}

function linkedSite(): SimulatedSite {
  const site = sampleSite();
  return withLink(site, site.wants[1]);
}

/** The sample site as it stands at the end of the story. */
export function presentSite(): SimulatedSite {
  return withFunnel(linkedSite(), BOOKING);
}

export function storyNights(now: number): Night[] {
  return Array.from({ length: NIGHTS }, (_, night) => {
    const daysAgo = NIGHTS - 1 - night;
    return {
      time: now - daysAgo * DAY,
      site: daysAgo > LINK_ADDED ? withFunnel(sampleSite(), BOOKING) : presentSite(),
    };
  });
}

function* browsing(now: number): Generator<SimulatedSession> {
  const span = (days: number, end: number, seed: number) => ({
    days,
    end,
    seed,
    sessions: days * SESSIONS_A_DAY,
  });
  const site = linkedSite();
  yield* simulate(sampleSite(), span(DAYS - LINK_ADDED, now - LINK_ADDED * DAY, 1));
  yield* simulate(site, span(LINK_ADDED, now, 2));
  const readers = { ...site.audiences[2], sources: { newsletter: 1 } };
  yield* simulate({ ...site, audiences: [readers] }, { ...span(1, now, 3), sessions: NEWSLETTER_SESSIONS });
}

/** Four weeks of visits up to `now`. Near the end a link is added, and on the last day a newsletter goes out. */
export function storySessions(now: number): Generator<Session> {
  return throughFunnel(Array.from(browsing(now), withCampaign), BOOKING, { end: now });
}
