import { FEWEST_TAKERS } from '../../../contract/report/forecast.js';
import { firstWhere, largest } from '../../../support/arrays.js';
import { Sequences } from '../../../support/sequences.js';
import type { Lists } from '../../../support/sparse.js';
import type { Route } from '../traffic/routes.js';
import { distinctWalks } from '../traffic/walks.js';
import { Audience, THRESHOLDS } from './audience.js';
import { recencyWeights } from './recency.js';
import { commonRoutes, type TakenRoute } from './routes.js';

/** Two routes are near-duplicates if this part of the visits that took either took both. */
const SAME_VISITS = 0.8;
/** A route is only a fragment if longer common routes are the whole walk of this part of its takers. */
const FRAGMENT = 0.8;
/** A little for each taker, so that where visits are too long to resemble any route, the commonest are picked. */
const TAKER_WORTH = 0.02;

export interface PickInput {
  /** Sessions, oldest first. */
  views: Lists;
  parent: Int32Array;
  walks: Lists;
  /** By page: 1 where no route may pass. */
  isBarred: Uint8Array;
  /** If given, each route names one of these pages. */
  through?: ReadonlySet<number>;
  /** How many of the most promising routes compete, and how many are wanted at most. */
  candidates: number;
  count: number;
}

export interface Picked {
  /** Each explains most of what those before it do not. */
  routes: Route[];
  /** The part of the walks that no other walk repeats. */
  variety: number;
}

function withoutFragments(routes: readonly TakenRoute[], walks: Sequences): TakenRoute[] {
  const wholeTakers = routes.map(({ pages, takers }) =>
    takers.filter((session) => walks.lengthOf(session) === pages.length),
  );
  const hasCommonWalk = new Set(wholeTakers.flat());
  return routes.filter(({ takers }, route) => {
    const whole = wholeTakers[route].length;
    const inLonger = takers.filter((session) => hasCommonWalk.has(session)).length - whole;
    return whole >= FEWEST_TAKERS || inLonger < FRAGMENT * takers.length;
  });
}

function areNearDuplicates({ takers: some }: TakenRoute, { takers: others }: TakenRoute): boolean {
  let both = 0;
  for (let at = 0, other = 0; at < some.length && other < others.length;) {
    if (some[at] === others[other]) both++;
    if (some[at] <= others[other]) at++;
    else other++;
  }
  return both >= SAME_VISITS * (some.length + others.length - both);
}

/** A gain can only fall as others are picked, so only the leader's is worked out again. */
export function pickGreedily(candidates: readonly TakenRoute[], audience: Audience, count: number): Route[] {
  const picked: TakenRoute[] = [];
  const entryOf = (route: TakenRoute) => ({
    route,
    gain: audience.gainOf(route.pages) + TAKER_WORTH * route.takers.length,
    round: picked.length,
  });
  // The leader is last. Of equals, the earlier candidate leads.
  const queue = candidates
    .map(entryOf)
    .reverse()
    .sort((a, b) => a.gain - b.gain);
  while (picked.length < count && queue.length > 0) {
    const { route, round } = queue.pop()!;
    if (round < picked.length) {
      const entry = entryOf(route);
      const place = firstWhere(queue.length, (at) => queue[at].gain > entry.gain);
      queue.splice(place, 0, entry);
    } else if (!picked.some((other) => areNearDuplicates(route, other))) {
      audience.accept(route.pages);
      picked.push(route);
    }
  }
  return picked.map(({ pages }) => pages);
}

/** Of the routes that enough sessions took, those that together resemble most of the sessions. */
export function pickRoutes(input: PickInput): Picked {
  const { isBarred, through, candidates, count } = input;
  const walks = Sequences.revive(input.walks);
  const eligible = withoutFragments(commonRoutes(input, isBarred), walks).filter(
    ({ pages }) => !through || pages.some((page) => through.has(page)),
  );
  // A route resembles only the takers of whose walks it is a large part.
  const promise = ({ pages, takers }: TakenRoute): number =>
    takers.filter((session) => pages.length >= THRESHOLDS[0] * walks.lengthOf(session)).length +
    TAKER_WORTH * takers.length;
  const weights = recencyWeights(walks.count);
  const distinct = distinctWalks(walks, (walk) => weights[walk]);
  const copies = new Int32Array(distinct.walks.count);
  for (const walk of distinct.distinctOf) copies[walk]++;
  return {
    routes: pickGreedily(
      largest(eligible, candidates, promise),
      new Audience(distinct, isBarred.length),
      count,
    ),
    variety: copies.filter((times) => times === 1).length / Math.max(1, walks.count),
  };
}
