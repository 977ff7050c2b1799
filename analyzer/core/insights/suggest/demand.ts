import { firstViews, sessionEnd, sessionStart, type ViewColumns } from './view-columns.js';

/** A visitor who takes more clicks than this has hardly been looking for the page all along. */
export const LONGEST_DETOUR = 6;
/** Where few others pass through a page, this many are imagined, of whom one in ten takes any given link. */
const IMAGINED_VISITORS = 5;
const IMAGINED_SHARE = 0.1;
/** Readers of one page share interests, so even with no goal their odds of a link may be this much higher. */
const LIKE_MINDS = 1.4;

/** From a view of one page to the visit's arrival at the other. */
export interface Stretch {
  start: number;
  arrival: number;
}

/** What the visits that saw one page did about another. */
export interface Demand {
  visits: number;
  /** Went on to it by any route. */
  reached: number;
  /** Went straight to it. `fresh` of them had not been there before, so the Back button was not the way. */
  straight: Stretch[];
  fresh: number;
  /** Went to it for the first time by way of other pages. */
  detours: Stretch[];
  /** The first views of the visits that never got there. */
  others: number[];
  /** The detours to expect if these visitors clicked as everybody else does on the pages between. */
  byChance: number;
  /** The variance of that figure, since everybody else is only a sample too. */
  doubt: number;
  /** The detours beyond those: the visitors who were looking for the page. */
  seekers: number;
  /** The share of these visitors who click on from a page on the way. */
  persistence: number;
}

/** By page: how often it was seen with the target still unseen, and how often the target came next. */
function approaches(visits: ViewColumns, to: number): { seen: Int32Array; took: Int32Array } {
  const { pages, back } = visits;
  const seen = visits.counts.slice();
  const took = new Int32Array(seen.length);
  for (const view of firstViews(visits, to)) {
    if (back[view] > 0) took[pages[view - back[view]]]++;
    for (let later = view + 1; back[later] > 0; later++) seen[pages[later]]--;
  }
  return { seen, took };
}

export function measureDemand(visits: ViewColumns, from: number, to: number): Demand {
  const { pages, back, counts } = visits;
  const demand: Demand = {
    visits: 0,
    reached: 0,
    straight: [],
    fresh: 0,
    detours: [],
    others: [],
    byChance: 0,
    doubt: 0,
    seekers: 0,
    persistence: 0,
  };
  const passed = new Int32Array(counts.length);
  const clickedOn = new Int32Array(counts.length);
  const arrivedBy = new Int32Array(counts.length);

  for (const first of firstViews(visits, from)) {
    let isFresh = true;
    for (let view = sessionStart(visits, first); view < first; view++) isFresh &&= pages[view] !== to;
    let start = first;
    let arrival: number | undefined;
    let straight: Stretch | undefined;
    for (let view = first + 1, end = sessionEnd(visits, first); view < end && !straight; view++) {
      if (pages[view] === to) {
        arrival ??= view;
        if (pages[view - back[view]] === from) straight = { start: view - back[view], arrival: view };
      } else if (arrival !== undefined) continue;
      else if (pages[view] === from) start = view;
      else if (isFresh && view - start < LONGEST_DETOUR) {
        passed[pages[view]]++;
        if (view + 1 < end) clickedOn[pages[view]]++;
      }
    }

    demand.visits++;
    if (arrival === undefined) {
      demand.others.push(first);
      continue;
    }
    demand.reached++;
    if (straight) demand.straight.push(straight);
    if (!isFresh) continue;
    if (straight?.arrival === arrival) demand.fresh++;
    else if (arrival - start <= LONGEST_DETOUR) {
      demand.detours.push({ start, arrival });
      arrivedBy[pages[arrival - back[arrival]]]++;
    }
  }

  const { seen, took } = approaches(visits, to);
  for (let page = 0; page < passed.length; page++) {
    if (passed[page] === 0 || took[page] === 0) continue;
    const everybodyElse = seen[page] - passed[page] + IMAGINED_VISITORS;
    const usual = (took[page] - arrivedBy[page] + IMAGINED_VISITORS * IMAGINED_SHARE) / everybodyElse;
    const idle = Math.min(0.9, (usual * LIKE_MINDS) / (1 + usual * (LIKE_MINDS - 1)));
    demand.byChance += passed[page] * usual;
    demand.doubt += (passed[page] ** 2 * usual * Math.max(0, 1 - usual)) / everybodyElse;
    // Seekers all take the link, and the rest take it idly.
    demand.seekers += (arrivedBy[page] - passed[page] * idle) / (1 - idle);
    if (arrivedBy[page] > 0)
      demand.persistence += (arrivedBy[page] / demand.detours.length) * (clickedOn[page] / passed[page]);
  }
  demand.seekers = Math.min(Math.max(0, demand.seekers), demand.detours.length);
  return demand;
}

export function meanClicks({ detours }: Demand): number {
  return detours.reduce((sum, { start, arrival }) => sum + arrival - start, 0) / Math.max(1, detours.length);
}
