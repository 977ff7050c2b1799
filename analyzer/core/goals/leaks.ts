import type { Leak } from '../../../contract/report/index.js';
import { largest, sum } from '../../../support/arrays.js';
import { chanceOf, deviance, pool, type Sample } from '../insights/significance.js';
import { busiest, countPages } from '../insights/tally.js';
import type { Traffic } from '../traffic/index.js';
import { multiPageSessions } from '../traffic/walks.js';
import { alongTheWay, eachArrival, type StepSessions } from './funnel.js';
import { isThankYouPage } from './guess.js';
import { NEVER, type Reach, sessionsReaching } from './reach.js';
import { endOfWay } from './steps.js';

// Every funnel narrows, and every page loses visitors. A leak is a place that loses far more than its like.

const FEWEST_VISITS = 20;
/** The share of runs in which chance alone may show a leak, over all the tests together. */
const FALSE_ALARMS = 0.01;
/** How many times the usual odds of losing a visit. */
const ODDS = { leave: 2.5, stall: 3 };
/** A page's rate of leaving is set beside this quantile of the other pages', since those differ by nature. */
const USUAL_QUANTILE = 0.75;
/** Visits that convert this much more often than others of several pages were on their way. */
const ON_THE_WAY = 1.5;
/** Early steps lose the many who only came to look. A step is late where no more visits than this take it and the one before. */
const LATE = { step: 0.25, before: 0.5 };
/** Where the usual loss is above this, visitors are still browsing, and one step is no yardstick for another. */
const MOST_USUAL = { step: 0.5, device: 0.7 };
/** A step that more conversions skip than this is optional or badly recorded, so its loss compares with no other's. */
const MOST_SKIPPED = 1 / 3;
const LEAST_STAKE = { conversions: 5, share: 0.03 };
/** A finding that names a device or a previous page says more, and wins over a slightly larger one that does not. */
const SPECIFIC = 1.25;
const MOST_LEAKS = 5;
/** They are no suspect, but part of the yardstick: on a large site, most visits end on them. */
const RARE_PAGES = -1;

/** A loss to be tested. `worth` is the chance of converting that a visit has if it is not lost. */
interface Suspect extends Omit<Leak, 'usualRate' | 'atStake'> {
  usual: Sample;
  worth: number;
}

/** The visits that clicked through to a page for the first time, with the goal ahead. */
class ArrivalCounts {
  visits = 0;
  left = 0;
  converted = 0;
  /** The summed chances that they had on the page before. */
  chanceBefore = 0;
  fromFunnel = 0;
}

/** By page: the share that converted, of the visits that went on from it. */
function chancesOnward(traffic: Traffic, goal: Reach): Float64Array {
  const { views, pages } = traffic;
  const [wentOn, converted] = [new Float64Array(pages.size), new Float64Array(pages.size)];
  const lastSession = new Int32Array(pages.size).fill(-1);
  for (let session = 0; session < views.count; session++) {
    const hasConverted = goal.from[session] !== NEVER;
    for (
      let view = views.offsets[session];
      view < endOfWay(traffic, goal, session) - Number(!hasConverted);
      view++
    ) {
      const page = views.items[view];
      if (lastSession[page] === session) continue;
      lastSession[page] = session;
      wentOn[page]++;
      converted[page] += Number(hasConverted);
    }
  }
  return converted.map((count, page) => count / (wentOn[page] + 1));
}

/** Keyed by page, and by `(from + 1) * pages + page` for a step. Pages that few visits saw count together, as RARE_PAGES. */
function countArrivals(
  traffic: Traffic,
  goal: Reach,
  funnel: readonly StepSessions[],
): Map<number, ArrivalCounts> {
  const { views, parent, pages } = traffic;
  const { seen, entries } = countPages(traffic);
  const [home] = busiest(entries, 1);
  const onward = chancesOnward(traffic, goal);
  const isInFunnel = seen.map((_, page) =>
    Number(page !== home && funnel.some(({ passage }) => passage.isPage?.[page])),
  );
  const arrivals = new Map<number, ArrivalCounts>();
  eachArrival(traffic, goal, (view, session, hasLeft) => {
    const [page, from] = [views.items[view], views.items[parent[view]]];
    const isRare = seen[page] - entries[page] < FEWEST_VISITS;
    const keys = isRare ? [RARE_PAGES] : [page];
    if (!isRare && seen[from] >= FEWEST_VISITS) keys.push((from + 1) * pages.size + page);
    for (const key of keys) {
      let counts = arrivals.get(key);
      if (!counts) arrivals.set(key, (counts = new ArrivalCounts()));
      counts.visits++;
      counts.chanceBefore += onward[from];
      counts.fromFunnel += isInFunnel[from];
      if (goal.from[session] !== NEVER) counts.converted++;
      if (hasLeft) counts.left++;
    }
  });
  return arrivals;
}

/** Pages, and steps to them, at which promising visits end. */
function exits(traffic: Traffic, goal: Reach, funnel: readonly StepSessions[]): Suspect[] {
  const { names, size } = traffic.pages;
  const arrivals = [...countArrivals(traffic, goal, funnel)].filter(
    ([key, { visits }]) =>
      visits >= FEWEST_VISITS && (key === RARE_PAGES || !isThankYouPage(names[key % size])),
  );
  const pages = arrivals
    .filter(([key]) => key < size)
    .sort(([, a], [, b]) => a.left / a.visits - b.left / b.visits);
  const allVisits = sum(pages.map(([, { visits }]) => visits));
  const usualBeside = (page: number): Sample | undefined => {
    const others = allVisits - (pages.find(([key]) => key === page)?.[1].visits ?? 0);
    let below = 0;
    const usual = pages.find(
      ([key, { visits }]) => key !== page && (below += visits) >= USUAL_QUANTILE * others,
    )?.[1];
    return usual && { count: (usual.left / usual.visits) * others, size: others };
  };
  const several = multiPageSessions(traffic);
  const ordinary = several.filter((session) => goal.from[session] !== NEVER).length / several.length;
  return arrivals.flatMap(([key, { visits, left, converted, chanceBefore, fromFunnel }]) => {
    if (key === RARE_PAGES) return [];
    const worth = Math.max(converted / (visits - left + 1), chanceBefore / visits);
    const usual = worth >= (fromFunnel > visits / 2 ? 0.9 : ON_THE_WAY) * ordinary && usualBeside(key % size);
    const from = names[Math.floor(key / size) - 1] as string | undefined;
    return usual
      ? [{ kind: 'leave' as const, at: names[key % size], from, visits, lost: left, usual, worth }]
      : [];
  });
}

/** Steps of the funnel that lose more than its other late steps, or more on one kind of device. */
function stalls({ device, labels, views }: Traffic, goal: Reach, funnel: readonly StepSessions[]): Suspect[] {
  const lossOf = ({ took, lost }: StepSessions): Sample => ({ count: lost.length, size: took.length });
  const shareLost = ({ count, size }: Sample): number => count / Math.max(1, size);
  const conversions = sessionsReaching(goal).filter((session) => goal.from[session] > views.offsets[session]);
  const isSkipped = ({ passage }: StepSessions): boolean =>
    conversions.filter((session) => passage.first(session) === NEVER).length >
    MOST_SKIPPED * conversions.length;
  const isLate = (index: number): boolean =>
    index > 0 &&
    !isSkipped(funnel[index]) &&
    !funnel[index].passage.isChoice &&
    funnel[index].took.length <= LATE.step * views.count &&
    funnel[index - 1].took.length <= LATE.before * views.count;
  const steps = alongTheWay(funnel);
  return steps.flatMap(({ passage, took, lost }, index) => {
    if (passage.isChoice) return [];
    const worth =
      took.filter((session) => goal.from[session] !== NEVER).length / Math.max(1, took.length - lost.length);
    const step = { kind: 'stall' as const, at: passage.name, worth };
    const devices = [...new Set(took.map((session) => device[session]))].filter(
      (id) => labels.names[id] !== 'unknown',
    );
    const on = (sessions: number[], id: number) =>
      sessions.filter((session) => device[session] === id).length;
    const byDevice = devices.map((id) => ({ count: on(lost, id), size: on(took, id) }));
    const suspects: Suspect[] = devices
      .map((id, at) => ({
        ...step,
        device: labels.names[id],
        visits: byDevice[at].size,
        lost: byDevice[at].count,
        usual: pool(byDevice.toSpliced(at, 1)),
      }))
      .filter(({ usual }) => shareLost(usual) <= MOST_USUAL.device);
    if (!isLate(index) || steps[index - 1].passage.isChoice) return suspects;
    const others = steps.filter((_, other) => other === index - 1 || (other !== index && isLate(other)));
    const byLoss = largest(others.map(lossOf), Infinity, shareLost);
    const [usual] = largest([lossOf(steps[index - 1]), byLoss[(byLoss.length - 1) >> 1]], 1, shareLost);
    if (shareLost(usual) > MOST_USUAL.step) return suspects;
    return [...suspects, { ...step, visits: took.length, lost: lost.length, usual }];
  });
}

export function findLeaks(traffic: Traffic, goal: Reach, funnel: readonly StepSessions[]): Leak[] {
  const suspects = [...exits(traffic, goal, funnel), ...stalls(traffic, goal, funnel)].filter(
    ({ visits, usual }) => Math.min(visits, usual.size) >= FEWEST_VISITS,
  );
  const leastStake = Math.max(LEAST_STAKE.conversions, LEAST_STAKE.share * sessionsReaching(goal).length);
  const leaks = suspects.flatMap(({ usual, worth, ...place }): Leak[] => {
    const { kind, visits, lost } = place;
    const usualRate = usual.count / usual.size;
    const atStake = Math.round((lost - usualRate * visits) * worth);
    const standsOut = lost * (1 - usualRate) >= ODDS[kind] * usualRate * (visits - lost);
    const isBeyondChance =
      chanceOf(deviance([{ count: lost, size: visits }, usual], 'binomial')) < FALSE_ALARMS / suspects.length;
    return atStake >= leastStake && standsOut && isBeyondChance ? [{ ...place, usualRate, atStake }] : [];
  });
  const ranked = largest(
    leaks,
    Infinity,
    ({ atStake, from, device }) => atStake * (from || device ? SPECIFIC : 1),
  );
  const distinct = ranked.filter((leak, index) => ranked.findIndex(({ at }) => at === leak.at) === index);
  return largest(distinct, MOST_LEAKS, ({ atStake }) => atStake);
}
