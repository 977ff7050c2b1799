import { firstWhere } from '../../support/arrays.js';
import { DAY, MINUTE, SECOND } from '../../support/time.js';
import type { Hit, Visitor } from './hits.js';

/** What a request that is no view says of its client. It holds for the day on which it was made. */
export const Sign = { asset: 0, robotsFile: 1, probe: 2, failedLogin: 3, backDoor: 4 } as const;
export type Sign = (typeof Sign)[keyof typeof Sign];

const KINDS_OF_SIGN = 5;
const GUESSES = 5;
/** A person who has lost a password gives up before this. */
const GUESSES_IN_A_BROWSER = 20;
const MONITOR_VIEWS = 8;
const BURST = { pages: 20, within: 10 * SECOND };
const MAX_VIEWS_A_VISIT = 500;
const BARE_VISIT_VIEWS = 10;
const SPAM_REPEATS = 3;
/** People come back to fewer bookmarks than this. */
const SLOW_CRAWL_ENTRIES = 5;

const codeOf = (sign: Sign, time: number) => Math.floor(time / DAY) * KINDS_OF_SIGN + sign;

/** Signs are kept in order, so that a client with years of them is still quick to judge. */
const firstAtLeast = (signs: number[], code: number): number =>
  firstWhere(signs.length, (at) => signs[at] >= code);

function countOf({ signs }: Visitor, sign: Sign, time: number): number {
  const code = codeOf(sign, time);
  return signs ? firstAtLeast(signs, code + 1) - firstAtLeast(signs, code) : 0;
}

export function hasSign(visitor: Visitor, sign: Sign, time: number): boolean {
  return countOf(visitor, sign, time) > 0;
}

const hasEver = ({ signs }: Visitor, sign: Sign) => !!signs?.some((code) => code % KINDS_OF_SIGN === sign);

export const hasEverLoadedAssets = (visitor: Visitor): boolean => hasEver(visitor, Sign.asset);
export const asksForBackDoor = (visitor: Visitor): boolean => hasEver(visitor, Sign.backDoor);

export function addSign(visitor: Visitor, sign: Sign, time: number): void {
  if (countOf(visitor, sign, time) >= (sign === Sign.failedLogin ? GUESSES_IN_A_BROWSER : 1)) return;
  const code = codeOf(sign, time);
  if (visitor.signs) visitor.signs.splice(firstAtLeast(visitor.signs, code), 0, code);
  else visitor.signs = [code];
}

/** The pages that a client asks for by the clock, as an uptime check or a feed reader does. */
export function polledUrls(hits: Hit[]): Set<string> | undefined {
  if (hits.length < MONITOR_VIEWS) return undefined;
  const timesByUrl = new Map<string, number[]>();
  for (const { url, time } of hits) {
    const times = timesByUrl.get(url);
    if (times) times.push(time);
    else timesByUrl.set(url, [time]);
  }
  let polled: Set<string> | undefined;
  for (const [url, times] of timesByUrl) {
    if (times.length < MONITOR_VIEWS) continue;
    const gaps = times.slice(1).map((time, index) => time - times[index]);
    const usual = gaps.toSorted((a, b) => a - b)[gaps.length >> 1];
    const slack = Math.min(Math.max(0.1 * usual, SECOND), 2 * MINUTE);
    const onTime = gaps.filter((gap) => Math.abs(gap - usual) <= slack).length;
    if (usual >= 5 * SECOND && onTime >= 0.75 * gaps.length) (polled ??= new Set()).add(url);
  }
  // A person with a daily round of the same pages is no monitor.
  const isPolled = ({ url }: Hit) => polled?.has(url);
  return polled && polled.size <= 3 && hits.filter(isPolled).length >= 0.8 * hits.length ? polled : undefined;
}

function hasBurst(visit: Hit[]): boolean {
  for (let end = BURST.pages; end <= visit.length; end++) {
    if (visit[end - 1].time - visit[end - BURST.pages].time <= BURST.within) return true;
  }
  return false;
}

/** Referrer spam asks for one page a few times running, to rise in the site's statistics. */
function repeatsItsReferrer(visit: Hit[]): boolean {
  const [{ url, referrer, time, notFound }] = visit;
  if (visit.length < SPAM_REPEATS || !referrer || notFound) return false;
  return visit.every((hit) => hit.url === url && hit.referrer === referrer && hit.time - time < MINUTE);
}

/** A crawler that spaces its requests out shows no more in one visit than a person with a warm cache. */
export function crawlsSlowly(visitor: Visitor, visits: Hit[][]): boolean {
  const { hits } = visitor;
  if (hasEverLoadedAssets(visitor) || hits.some(({ referrer }) => referrer)) return false;
  if (hasEver(visitor, Sign.robotsFile)) return true;
  return new Set(visits.map(([{ url }]) => url)).size >= SLOW_CRAWL_ENTRIES;
}

/** Why a visit with a browser's user agent, or with none logged, is taken for a robot's. */
export function robotReason(visitor: Visitor, visit: Hit[], browsersLoadAssets: boolean): string | undefined {
  const [start, end] = [visit[0].time, visit[visit.length - 1].time];
  const count = (sign: Sign) => Math.max(countOf(visitor, sign, start), countOf(visitor, sign, end));
  const loadsAssets = count(Sign.asset) > 0;
  if (count(Sign.failedLogin) >= (loadsAssets ? GUESSES_IN_A_BROWSER : GUESSES)) return 'login-guessing';
  if (count(Sign.probe) > 0) return 'scanner';
  if (count(Sign.robotsFile) > 0) return 'crawler';
  const steps =
    visit.length < BURST.pages ? visit : visit.filter(({ url }, index) => url !== visit[index - 1]?.url);
  if (steps.length > MAX_VIEWS_A_VISIT || hasBurst(steps)) return 'crawler';
  if (browsersLoadAssets && !loadsAssets && repeatsItsReferrer(visit)) return 'crawler';
  if (loadsAssets || visit.some(({ referrer }) => referrer)) return undefined;
  const misses = visit.filter(({ notFound }) => notFound).length;
  if (misses >= 3 && misses > visit.length / 2) return 'scanner';
  // Without a user agent in the log, a browser with a warm cache looks the same at first.
  const bareViews = visitor.device ? 2 : BARE_VISIT_VIEWS;
  return browsersLoadAssets && visit.length >= bareViews ? 'crawler' : undefined;
}
