import type { Session } from '../contract/session.js';
import { DEFAULT_END } from '../demo/index.js';
import { indices } from '../support/arrays.js';
import { pickWeighted, seededRandom } from '../support/random.js';
import { DAY, SECOND } from '../support/time.js';
import { normal } from './normal.js';

// A simulated shop whose days differ as real ones do, and in which a change can be planted.

export const SHOP_GOAL = 'purchase=/cart > /pay > /thanks';
const SOURCES = { direct: 35, 'google.com': 40, 'facebook.com': 12, 'bing.com': 8, 'blog.example': 5 };
const BY_WEEKDAY = [0.7, 1.2, 1.15, 1.1, 1.05, 0.95, 0.6];
const PAGES = 30;

/** What is planted on a day. Factors are 1 by default. */
export interface Planted {
  visits?: number;
  /** Further visits from `news.example` that land on `/offer`, as a share of the usual ones. */
  campaign?: number;
  /** Multiplies the chance of going on from `/pay`. */
  paying?: number;
}

export interface ShopOptions {
  visitsADay: number;
  days: number;
  seed?: number;
  /** The standard deviation of a day's logarithm, for the site and again for each source and page. */
  swing?: number;
  /** The correlation of one day's swing with the next. */
  persistence?: number;
  /** The last day is 1 day ago. */
  plant?: (daysAgo: number) => Planted;
}

export function noisyShop(options: ShopOptions): Session[] {
  const { visitsADay, days, seed = 1, swing = 0.1, persistence = 0.3, plant } = options;
  const random = seededRandom(seed, visitsADay);
  const wandering = (size: number): number[] => {
    let state = normal(random);
    return indices(days).map(() => {
      state = persistence * state + Math.sqrt(1 - persistence ** 2) * normal(random);
      return Math.exp(size * state);
    });
  };
  const [site, buying] = [wandering(swing), wandering(swing / 2)];
  const sources = Object.entries(SOURCES).map(([name, percent]) => ({
    name,
    percent,
    swings: wandering(swing),
  }));
  const pages = indices(PAGES).map(() => wandering(swing));
  const sessions: Session[] = [];
  for (const day of indices(days)) {
    const midnight = DEFAULT_END - (days - day) * DAY;
    const { visits = 1, campaign = 0, paying = 1 } = plant?.(days - day) ?? {};
    const usual = visitsADay * BY_WEEKDAY[new Date(midnight).getUTCDay()] * site[day];
    const weights = pages.map((swings, rank) => swings[day] / (rank + 1));
    const anyPage = (): string => `/page-${pickWeighted(weights, random)}`;
    const arrive = (source: string, mean: number, entry: () => string): void => {
      const wait = (): number => (-Math.log(1 - random()) * DAY) / mean;
      for (let time = wait(); time < DAY - 600 * SECOND; time += wait()) {
        const path = [entry()];
        while (path.length < 8 && random() < 0.5) path.push(anyPage());
        const steps = { '/cart': 0.2 * buying[day], '/pay': 0.6, '/thanks': 0.7 * paying };
        for (const [page, chance] of Object.entries(steps)) {
          if (random() >= chance) break;
          path.push(page);
        }
        const views = path.map((page, at) => ({
          page,
          time: Math.floor(midnight + time) + 20 * SECOND * at,
        }));
        sessions.push({ id: String(sessions.length), views, ...(source !== 'direct' && { source }) });
      }
    };
    for (const { name, percent, swings } of sources)
      arrive(name, (usual * visits * swings[day] * percent) / 100, anyPage);
    arrive('news.example', usual * campaign, () => '/offer');
  }
  return sessions;
}
