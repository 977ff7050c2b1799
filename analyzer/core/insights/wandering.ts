import type { BackAndForth, Detour, Ranked } from '../../../contract/report/insights.js';
import { isLinkedFrom, type PageContent } from '../../../contract/snapshot.js';
import { largest } from '../../../support/arrays.js';
import type { Steps } from '../traffic/fold.js';
import { NO_PARENT, type Traffic } from '../traffic/index.js';
import { chanceOf, deviance, excessDeviance, type Sample } from './significance.js';
import { countStepsAmong, FEWEST_SESSIONS, type PairCount, PairTally, ranked } from './tally.js';

const FEWEST_SKIMMED = 2;
/** A longer run of skimmed pages is browsing, or a robot. */
const MOST_SKIMMED = 6;
/** Some turn back from any busy link. It is at fault when this share does. */
const LEAST_RETURN_RATE = 0.15;

/** Visitors who browse a list turn back from all its links. One is at fault with this many times the others' odds. */
const RETURN_ODDS = 2;
const FEWEST_OTHER_CLICKS = 20;
/** Some of those who take any route are quick by chance. A detour has this many times as many. */
const HURRY = 1.5;
const FALSE_ALARMS = 0.05;

const SKIM_SECONDS = { least: 15, most: 30 };

/**
 * The time within which a page counts as skimmed. On a slow-paced site, or one timed by a coarse clock,
 * it rises to take in the quickest quarter of the views, but never half of them.
 */
export function skimSecondsOf({ dwell }: Traffic): number {
  const { least, most } = SKIM_SECONDS;
  const bySecond = new Int32Array(most + 2);
  for (let view = 0; view < dwell.length; view++) bySecond[Math.min(most + 1, Math.ceil(dwell[view]))]++;
  const timed = dwell.length - bySecond[0];
  let [within, skimSeconds] = [0, least];
  for (let seconds = 1; seconds <= most && within < timed / 4; seconds++) {
    within += bySecond[seconds];
    if (seconds > least && bySecond[seconds] > 0 && within < timed / 2) skimSeconds = seconds;
  }
  return skimSeconds;
}

type TimedSteps = Steps & { dwell: ArrayLike<number> };

/** Zero stands for an unknown time. */
const isSkimmed = (seconds: number, limit: number): boolean => seconds > 0 && seconds <= limit;

/** Calls back with the views at which each detour began and ended. */
export function eachDetour(
  traffic: TimedSteps,
  skimSeconds: number,
  meet: (first: number, last: number, session: number) => void,
): void {
  const { views, parent, dwell } = traffic;
  const { offsets, items } = views;
  for (let session = 0; session < views.count; session++) {
    for (let last = offsets[session] + FEWEST_SKIMMED + 1; last < offsets[session + 1]; last++) {
      const isUntimed = dwell[last] === 0 && last < offsets[session + 1] - 1;
      if (isSkimmed(dwell[last], skimSeconds) || isUntimed) continue;
      let first = parent[last];
      let skimmed = 0;
      while (skimmed <= MOST_SKIMMED && parent[first] !== NO_PARENT && isSkimmed(dwell[first], skimSeconds)) {
        // Passing the goal on the way to it is a change of mind, not a detour.
        if (items[first] === items[last]) skimmed = MOST_SKIMMED;
        first = parent[first];
        skimmed++;
      }
      const isDetour = skimmed >= FEWEST_SKIMMED && skimmed <= MOST_SKIMMED && items[first] !== items[last];
      if (isDetour) meet(first, last, session);
    }
  }
}

/** For each pair, the detours that its routes would show if every page were skimmed as often as any other. */
function detoursByChance(
  { views, parent, dwell, pages }: Traffic,
  skimSeconds: number,
  pairs: PairCount[],
): Float64Array {
  const { offsets, items } = views;
  let [timed, skims] = [0, 0];
  for (let view = 0; view < dwell.length; view++) {
    timed += Number(dwell[view] > 0);
    skims += Number(isSkimmed(dwell[view], skimSeconds));
  }
  const skimRate = skims / timed;
  const indexOf = new Map(pairs.map(({ from, to }, index) => [from * pages.size + to, index]));
  const isEnd = new Uint8Array(pages.size);
  for (const { to } of pairs) isEnd[to] = 1;
  const expected = new Float64Array(pairs.length);
  for (let session = 0; session < views.count; session++) {
    for (let last = offsets[session] + FEWEST_SKIMMED + 1; last < offsets[session + 1]; last++) {
      if (!isEnd[items[last]]) continue;
      let chance = last < offsets[session + 1] - 1 ? 1 - skimRate : 1;
      for (
        let first = parent[last], between = 0;
        between <= MOST_SKIMMED && first !== NO_PARENT && items[first] !== items[last];
        first = parent[first], between++
      ) {
        const pair =
          between < FEWEST_SKIMMED ? undefined : indexOf.get(items[first] * pages.size + items[last]);
        if (pair !== undefined) expected[pair] += chance * (parent[first] === NO_PARENT ? 1 : 1 - skimRate);
        chance *= skimRate;
      }
    }
  }
  return expected;
}

/** Those of the pairs that visits show to be linked. A step to a page already seen may be the Back button. */
function linkedByClicks({ views, parent, pages }: Traffic, pairs: PairCount[]): Set<number> {
  const { offsets, items } = views;
  const wanted = new Set(pairs.map(({ from, to }) => from * pages.size + to));
  const tally = new PairTally(pages.size);
  const lastVisitor = new Int32Array(pages.size).fill(-1);
  for (let session = 0; wanted.size > 0 && session < views.count; session++) {
    for (let view = offsets[session]; view < offsets[session + 1]; view++) {
      const [from, to] = [parent[view] === NO_PARENT ? -1 : items[parent[view]], items[view]];
      if (lastVisitor[to] !== session && wanted.has(from * pages.size + to)) tally.add(from, to, session);
      lastVisitor[to] = session;
    }
  }
  return new Set(tally.atLeast(FEWEST_SESSIONS).map(({ from, to }) => from * pages.size + to));
}

export function findDetours(
  traffic: Traffic,
  skimSeconds: number,
  contents: ReadonlyMap<string, PageContent>,
  inTurn: ReadonlySet<number>,
): Ranked<Detour> {
  const { parent, pages } = traffic;
  const { items } = traffic.views;
  const tally = new PairTally(pages.size);
  eachDetour(traffic, skimSeconds, (first, last, session) => tally.add(items[first], items[last], session));
  const repeated = tally.atLeast(2);
  const pairs = repeated.filter(({ to, sessions }) => sessions >= FEWEST_SESSIONS && !inTurn.has(to));
  const byChance = detoursByChance(traffic, skimSeconds, pairs);
  const isHurried = ({ sessions }: PairCount, pair: number): boolean =>
    sessions >= HURRY * byChance[pair] &&
    chanceOf(excessDeviance(sessions, byChance[pair])) < FALSE_ALARMS / repeated.length;
  const { total, top } = ranked(pairs.filter(isHurried));

  const routes = new Map(top.map(({ from, to }) => [from * pages.size + to, new Map<string, Set<number>>()]));
  eachDetour(traffic, skimSeconds, (first, last, session) => {
    const takers = routes.get(items[first] * pages.size + items[last]);
    if (!takers) return;
    const via: number[] = [];
    for (let view = parent[last]; view !== first; view = parent[view]) via.unshift(items[view]);
    const route = via.join();
    takers.set(route, (takers.get(route) ?? new Set<number>()).add(session));
  });
  const isInCrawl = ({ from, to }: Pick<PairCount, 'from' | 'to'>) =>
    isLinkedFrom(contents.get(pages.names[from]), pages.names[to]);
  const clicked = linkedByClicks(
    traffic,
    top.filter((pair) => isInCrawl(pair) === undefined),
  );
  const detours = top.map(({ from, to, sessions }) => {
    const [[route, takers]] = largest([...routes.get(from * pages.size + to)!], 1, ([, { size }]) => size);
    return {
      from: pages.names[from],
      to: pages.names[to],
      sessions,
      via: route.split(',').map((page) => pages.names[Number(page)]),
      viaSessions: takers.size,
      linked: clicked.has(from * pages.size + to) || isInCrawl({ from, to }),
    };
  });
  return { total, top: detours };
}

/** Calls back with the two pages of each quick return, and of each to-and-fro. */
export function eachReturn(
  { views, parent, dwell }: TimedSteps,
  skimSeconds: number,
  meet: (from: number, to: number, session: number) => void,
): void {
  const { offsets, items } = views;
  const isReturn = (view: number): boolean =>
    parent[view] !== NO_PARENT &&
    parent[parent[view]] !== NO_PARENT &&
    items[parent[parent[view]]] === items[view];
  for (let session = 0; session < views.count; session++) {
    for (let view = offsets[session] + 2; view < offsets[session + 1]; view++) {
      if (!isReturn(view)) continue;
      const away = parent[view];
      // A, B, A, B is one case of A to B, and not one of B to A as well.
      if (isReturn(away)) {
        if (!isReturn(parent[away])) meet(items[away], items[view], session);
      } else if (isSkimmed(dwell[away], skimSeconds)) meet(items[view], items[away], session);
    }
  }
}

/** The links that visitors turn back from far more than from the others on their page, where those are taken enough to tell. */
function unlikeTheirNeighbours(traffic: Traffic, skimSeconds: number, links: PairCount[]): PairCount[] {
  const { views, parent } = traffic;
  const tallies = new Map(
    links.map(({ from }) => [from, { clicks: 0, returns: 0, to: new Map<number, Sample>() }]),
  );
  for (const { from, to } of links) tallies.get(from)!.to.set(to, { count: 0, size: 0 });
  for (let view = 0; view < parent.length; view++) {
    const page = parent[view] === NO_PARENT ? undefined : tallies.get(views.items[parent[view]]);
    if (!page) continue;
    page.clicks++;
    const link = page.to.get(views.items[view]);
    if (link) link.size++;
  }
  eachReturn(traffic, skimSeconds, (from, to) => {
    const page = tallies.get(from);
    if (!page) return;
    page.returns++;
    const link = page.to.get(to);
    if (link) link.count++;
  });
  return links.filter(({ from, to }) => {
    const page = tallies.get(from)!;
    const here = page.to.get(to)!;
    const rest = { count: page.returns - here.count, size: page.clicks - here.size };
    return (
      rest.size < FEWEST_OTHER_CLICKS ||
      (here.count * (rest.size - rest.count) > RETURN_ODDS * rest.count * (here.size - here.count) &&
        chanceOf(deviance([here, rest], 'binomial')) < FALSE_ALARMS / links.length)
    );
  });
}

export function findBackAndForth(traffic: Traffic, skimSeconds: number): Ranked<BackAndForth> {
  const { pages } = traffic;
  const tally = new PairTally(pages.size);
  eachReturn(traffic, skimSeconds, (from, to, session) => tally.add(from, to, session));
  const returns = unlikeTheirNeighbours(traffic, skimSeconds, tally.atLeast(FEWEST_SESSIONS));
  const steps = countStepsAmong(
    traffic,
    returns.flatMap(({ from, to }) => [from, to]),
    FEWEST_SESSIONS,
  );
  const taken = new Map(steps.map(({ from, to, sessions }) => [from * pages.size + to, sessions]));
  return ranked(
    returns.flatMap(({ from, to, sessions }) => {
      const of = taken.get(from * pages.size + to) ?? sessions;
      return sessions < of * LEAST_RETURN_RATE
        ? []
        : { from: pages.names[from], to: pages.names[to], sessions, of };
    }),
  );
}
