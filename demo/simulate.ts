import type { LinkEffect } from '../contract/report/suggestions.js';
import type { Device, Session } from '../contract/session.js';
import { pickWeighted, type Random, seededRandom } from '../support/random.js';
import { DAY, HOUR } from '../support/time.js';
import { type SimulatedSite, type SiteLink, withLink, withoutLink } from './site.js';
import { cumulative, drawCumulative, Terrain } from './terrain.js';
import { visit } from './visitor.js';

export interface SimulationOptions {
  sessions: number;
  seed?: number;
  /** The visits start within this many days before `end`. */
  days?: number;
  /** Milliseconds since 1970. No view is later. */
  end?: number;
  /** With `random`, nobody has an interest or a goal, and every link is as likely as the next. */
  clicks?: 'interests' | 'random';
}

export interface SimulatedSession extends Session {
  /** The truth: an index into the site's audiences. */
  audience: number;
}

const DEFAULT_DAYS = 28;
/** A Monday, at midnight UTC. */
export const DEFAULT_END = Date.UTC(2026, 5, 1);

const BY_HOUR = [2, 1, 1, 1, 1, 2, 3, 5, 8, 10, 11, 11, 12, 12, 11, 10, 10, 10, 11, 12, 12, 10, 7, 4];
const BY_WEEKDAY = [1, 1.1, 1.08, 1.04, 1, 0.88, 0.92];
/** One day is busier than another by up to this share, for no reason that the data shows. */
const DAILY_SWING = 0.06;

function chooser<Name extends string>(weights: Record<Name, number>): (random: Random) => Name {
  const names = Object.keys(weights) as Name[];
  const values = Object.values<number>(weights);
  return (random) => names[pickWeighted(values, random)];
}

/** Simulated visits, oldest first. They are made as they are read, and are the same at every reading. */
export function simulate(site: SimulatedSite, options: SimulationOptions): Iterable<SimulatedSession> {
  const { sessions, seed = 1, days = DEFAULT_DAYS, end = DEFAULT_END, clicks = 'interests' } = options;
  const terrain = new Terrain(site, clicks === 'interests');
  const sources = site.audiences.map(({ sources }) => chooser(sources));
  const devices = site.audiences.map(({ devices }) => chooser<Device>(devices));
  const start = end - days * DAY;
  const hours = Array.from({ length: Math.ceil(days * 24) }, (_, hour) => {
    const date = new Date(start + hour * HOUR);
    const weekday = date.getUTCDay();
    const swing = 1 + DAILY_SWING * (2 * seededRandom(seed, Math.floor(date.getTime() / DAY))() - 1);
    const rate = BY_HOUR[date.getUTCHours()] * BY_WEEKDAY[weekday] * swing;
    return site.audiences.map(({ share, weekend }) => rate * share * (weekday % 6 === 0 ? weekend : 1));
  });
  const arrivals = cumulative(hours.map((rates) => rates.reduce((sum, rate) => sum + rate)));

  return {
    *[Symbol.iterator]() {
      const random = seededRandom(seed);
      let elapsed = 0;
      for (let index = 0; index < sessions; index++) {
        // The least of the remaining uniform draws, which gives random arrivals already in order.
        elapsed = 1 - (1 - elapsed) * (1 - random()) ** (1 / (sessions - index));
        const hour = drawCumulative(arrivals, elapsed);
        const before = arrivals[hour - 1] ?? 0;
        const within = (elapsed * arrivals[hours.length - 1] - before) / (arrivals[hour] - before);
        const time = Math.min(end, Math.floor(start + (hour + within) * HOUR));
        const audience = pickWeighted(hours[hour], random);
        const views = visit(terrain, audience, time, random);
        while (views[views.length - 1].time > end) views.pop();
        const source = sources[audience](random);
        const id = `sim-${seed}-${index.toString(36).padStart(8, '0')}`;
        const session: SimulatedSession = { id, views, device: devices[audience](random), audience };
        if (source !== 'direct') session.source = source;
        yield session;
      }
    },
  };
}

/** What a link really does, for a week of the given traffic: the same crowd, without it and with it. */
export function trueEffect(
  site: SimulatedSite,
  link: SiteLink,
  options: SimulationOptions,
  sample = 100_000,
): LinkEffect {
  const weekly = ((options.sessions / (options.days ?? DEFAULT_DAYS)) * 7) / sample;
  const [before, after] = [withoutLink(site, link), withLink(site, link)].map((version) => {
    const counts = { visits: 0, clicks: 0, reached: 0 };
    for (const { views } of simulate(version, { ...options, sessions: sample })) {
      const first = views.findIndex(({ page }) => page === link.from);
      if (first < 0) continue;
      const openers = views.flatMap(({ page, from }, at) =>
        at > first && page === link.to ? [from ?? views[at - 1].page] : [],
      );
      counts.visits += weekly;
      if (openers.length > 0) counts.reached += weekly;
      if (openers.includes(link.from)) counts.clicks += weekly;
    }
    return counts;
  });
  return {
    visits: before.visits,
    clicksBefore: before.clicks,
    clicksAfter: after.clicks,
    reachedBefore: before.reached,
    reachedAfter: after.reached,
  };
}
