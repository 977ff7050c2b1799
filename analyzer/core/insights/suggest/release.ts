import type { LinkEffect } from '../../../../contract/report/suggestions.js';
import { spread, sum } from '../../../../support/arrays.js';
import { pickWeighted, type Random } from '../../../../support/random.js';
import { Sequences } from '../../../../support/sequences.js';
import type { Colony } from '../../forecasters/colony/colony.js';
import { Ahead } from '../../goals/ahead.js';
import type { SiteGraph } from '../../traffic/site-graph.js';
import { type Demand, meanClicks } from './demand.js';
import { sessionEnd, sessionStart, type ViewColumns } from './view-columns.js';

/** One link to try. Each ant takes over a real visit as it stands on `from`, with that visit's past. */
export interface LinkExperiment {
  graph: SiteGraph;
  visits: ViewColumns;
  colony: Colony;
  from: number;
  to: number;
  demand: Demand;
  random: Random;
}

export interface LinkImpact {
  effect: LinkEffect;
  /** By page: the change in its weekly views. */
  shifts: Float64Array;
}

/** Each ant tells the chances of all its next steps, and not only the one that it takes, so few are needed. */
const ANTS = 100;
const LONGEST_WALK = 20;
/** However long the detour, at most this many are taken to give up for each one who gets through. */
const MOST_QUITTERS = 2;

const pastOf = (visits: ViewColumns, view: number) => [
  ...visits.pages.subarray(sessionStart(visits, view), view + 1),
];
const futureOf = (visits: ViewColumns, view: number) =>
  visits.pages.subarray(view + 1, sessionEnd(visits, view));

/** Walks an ant with this past until it leaves, and calls back with the chance of each step that is open to it. */
function walkOn(
  { colony, from, to, random }: LinkExperiment,
  past: readonly number[],
  isClosed: boolean,
  meet: (page: number, chance: number, path: readonly number[]) => void,
): void {
  const path = [...past];
  while (path.length < past.length + LONGEST_WALK) {
    const { pages, chances, leaving, elsewhere } = colony.nextSteps(path);
    if (isClosed && path.at(-1) === from && pages.includes(to)) chances[pages.indexOf(to)] = 0;
    const onward = sum(chances);
    if (onward === 0) return;
    const staying = 1 - leaving / (leaving + elsewhere + onward);
    for (let step = 0; step < pages.length; step++)
      meet(pages[step], (staying * chances[step]) / onward, path);
    if (random() >= staying) return;
    path.push(pages[pickWeighted(chances, random)]);
  }
}

function shift(shifts: Float64Array, pages: Iterable<number>, by: number): void {
  for (const page of pages) shifts[page] += by;
}

/** Some of a crowd, each with the number of weekly visits that it stands for. */
function release<Member>(crowd: Member[], { weekly }: ViewColumns): [Member, number][] {
  return spread(crowd, ANTS).map((member, _, chosen) => [member, (crowd.length / chosen.length) * weekly]);
}

/** The share that converted, of the visits at these views that still could. */
function conversionRate({ ahead }: ViewColumns, views: number[]): number {
  const open = views.filter((view) => ahead?.[view] !== Ahead.alreadyBehind);
  return open.filter((view) => ahead?.[view] === Ahead.reached).length / Math.max(1, open.length);
}

function unchanged({ demand, visits: { weekly, counts, ahead } }: LinkExperiment): LinkImpact {
  const clicks = demand.straight.length * weekly;
  const reached = demand.reached * weekly;
  const effect = { clicksBefore: clicks, clicksAfter: clicks, reachedBefore: reached, reachedAfter: reached };
  return {
    effect: { visits: demand.visits * weekly, ...effect, ...(ahead && { conversions: 0 }) },
    shifts: new Float64Array(counts.length),
  };
}

/**
 * A new link has no trail, so the ants choose as on a page that nobody has trodden. The detours set the least
 * that it gets: their seekers take it, and so do those who gave up on the way. With `walks`, the ants walk on.
 */
export function addLink(experiment: LinkExperiment, walks: boolean): LinkImpact {
  const { graph, visits, colony, from, to, demand } = experiment;
  const { effect, shifts } = unchanged(experiment);

  const changed = { links: [...Sequences.revive(graph.links).at(from), to], untrodden: true };
  const gettingThrough = demand.persistence ** Math.max(0, meanClicks(demand) - 1);
  const quitters = demand.seekers * Math.min(MOST_QUITTERS, 1 / gettingThrough - 1);
  /** Of the weekly visits that an ant stands for: those sure to take the link, and those drawn to it. */
  const choose = (view: number, weight: number, seeking: number) => {
    const { pages, chances } = colony.nextSteps(pastOf(visits, view), changed);
    const drawn = weight * (chances[pages.indexOf(to)] ?? 0);
    return { view, sure: weight * seeking, drawn, idle: drawn * (1 - seeking) };
  };
  const detours = release(demand.detours, visits).map(([{ start }, weight]) =>
    choose(start, weight, demand.seekers / demand.detours.length),
  );
  const others = release(demand.others, visits).map(([view, weight]) =>
    choose(view, weight, Math.min(1, quitters / demand.others.length)),
  );
  // The colony has learnt from the seekers too, so they are among those that it finds drawn.
  const total = (key: 'sure' | 'drawn' | 'idle') => sum([...detours, ...others].map((ant) => ant[key]));
  const idleShare = Math.max(0, total('drawn') - total('sure')) / (total('idle') || 1);

  const taking = ({ sure, idle }: (typeof others)[number]): number => sure + idle * idleShare;
  const [shortened, diverted] = [detours, others].map((ants) => sum(ants.map(taking)));
  effect.reachedAfter += diverted;
  effect.clicksAfter = Math.min(effect.clicksAfter + shortened + diverted, effect.reachedAfter);
  if (walks) {
    for (const { start, arrival } of demand.detours)
      shift(shifts, visits.pages.subarray(start + 1, arrival), -shortened / demand.detours.length);
    for (const view of demand.others) shift(shifts, futureOf(visits, view), -diverted / demand.others.length);
    shifts[to] += diverted;
    for (const ant of others)
      walkOn(
        experiment,
        [...pastOf(visits, ant.view), to],
        false,
        (page, chance) => (shifts[page] += chance * taking(ant)),
      );
  }
  if (visits.ahead) {
    // Only those who were looking for the page are credited with its rate. An idle click makes no buyer.
    const ofSeekers = conversionRate(
      visits,
      demand.detours.map(({ arrival }) => arrival),
    );
    effect.conversions =
      sum(others.map(({ sure }) => sure)) * (ofSeekers - conversionRate(visits, demand.others));
  }
  return { effect, shifts };
}

/** Each visit that took the link goes on as an ant that finds it closed. */
export function removeLink(experiment: LinkExperiment): LinkImpact {
  const { visits, from, to, demand } = experiment;
  const { effect, shifts } = unchanged(experiment);
  effect.clicksAfter = 0;
  // A few visits take many ants each, or their luck would be the answer.
  const copies = Math.ceil(ANTS / Math.max(1, demand.straight.length));
  for (const { arrival } of demand.straight) shift(shifts, futureOf(visits, arrival - 1), -visits.weekly);
  for (const [{ arrival }, weight] of release(demand.straight, visits)) {
    const past = pastOf(visits, arrival - 1);
    if (past.at(-1) !== from) past.push(from);
    const hasArrived = (path: readonly number[]): boolean => path.includes(to, past.indexOf(from));
    if (!hasArrived(past)) effect.reachedAfter -= weight;
    for (let copy = 0; copy < copies; copy++)
      walkOn(experiment, past, true, (page, chance, path) => {
        shifts[page] += (chance * weight) / copies;
        if (page === to && !hasArrived(path)) effect.reachedAfter += (chance * weight) / copies;
      });
  }
  effect.reachedAfter = Math.min(effect.reachedAfter, effect.reachedBefore);
  if (visits.ahead) {
    const ofTakers = conversionRate(
      visits,
      demand.straight.map(({ arrival }) => arrival),
    );
    effect.conversions =
      (effect.reachedAfter - effect.reachedBefore) * (ofTakers - conversionRate(visits, demand.others));
  }
  return { effect, shifts };
}

/** Counts are never below zero, whatever a sample of ants comes to. */
export const tenths = (count: number): number => Math.round(Math.max(0, count) * 10) / 10;

export function roundEffect({ conversions, ...counts }: LinkEffect): LinkEffect {
  for (const key of Object.keys(counts) as (keyof typeof counts)[]) counts[key] = tenths(counts[key]);
  return conversions === undefined
    ? counts
    : { ...counts, conversions: Math.round(conversions * 10) / 10 || 0 };
}
