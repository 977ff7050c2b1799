import { indices, largest, sum } from '../../../support/arrays.js';
import { Sequences } from '../../../support/sequences.js';
import type { Lists, SparseRows } from '../../../support/sparse.js';
import { addTo, dot } from '../text/vectors.js';
import { type Grouping, likeliestGroup } from './form.js';
import { type Click, Menus } from './menus.js';

export interface InterestInput {
  grouping: Grouping;
  /** Walks to fit μ to, and later ones to test it on. */
  walks: Lists;
  laterWalks: Lists;
  links: Lists;
  vectors: SparseRows;
  /** By term: how well it would serve as a keyword. */
  fitness: Float32Array;
}

export interface Interest {
  /** By page: μ·L. */
  appeal: Float32Array;
  /** The terms that matter most, with their weights in μ. */
  terms: { term: number; weight: number }[];
  /** Later visits that looked like this group's went on to choose by its μ, beyond chance. */
  confirmed: boolean;
}

const ROUNDS = 25;
/** In clicks: how strongly μ is held to zero. */
const L2_PENALTY = 5;
const L2_PENALTY_A_CLICK = 0.002;
const TERMS_KEPT = 12;
/** In standard deviations. The site as a whole must pass first, which chance does about once in 4,000 tries. */
const EVIDENCE_FOR_SITE = 3.5;
const EVIDENCE_FOR_GROUP = 2;
const CONFIRMING_VISITS = 10;

/** Fits P(page) ∝ pull · exp(μ·L) to a group's clicks, by gradient steps scaled for each term. */
function fitPreference(clicks: readonly Click[], menus: Menus, { vectors, fitness }: InterestInput) {
  const termCount = fitness.length;
  const pages = indices(vectors.offsets.length - 1);
  const chosen = new Float64Array(pages.length);
  const uses = new Map<number, number>();
  for (const { menu, page } of clicks) {
    chosen[page]++;
    uses.set(menu, (uses.get(menu) ?? 0) + 1);
  }
  const [preference, read, slope, expectedRead] = indices(4).map(() => new Float64Array(termCount));
  for (const page of pages) addTo(read, vectors, page, chosen[page]);
  const penalty = L2_PENALTY + L2_PENALTY_A_CLICK * clicks.length;
  const [lure, expected] = indices(2).map(() => new Float64Array(pages.length));
  for (let round = 0; round < ROUNDS; round++) {
    for (const page of pages) lure[page] = Math.exp(dot(vectors, page, preference));
    expected.fill(0);
    for (const [menu, count] of uses) {
      const { pages: offered, pull } = menus.offer(menu);
      let total = 1e-12;
      for (let at = 0; at < offered.length; at++) total += pull[offered[at]] * lure[offered[at]];
      for (let at = 0; at < offered.length; at++)
        expected[offered[at]] += (count * pull[offered[at]] * lure[offered[at]]) / total;
    }
    expectedRead.fill(0);
    for (const page of pages) if (expected[page] > 0) addTo(expectedRead, vectors, page, expected[page]);
    for (let term = 0; term < termCount; term++) {
      slope[term] = read[term] - expectedRead[term] - penalty * preference[term];
      preference[term] += slope[term] / (2 * (read[term] + expectedRead[term]) + penalty);
    }
  }
  return { preference, read };
}

/** By visit: how much more appeal the pages that it chose had than the others on offer. */
function excessAppeal(
  clicks: readonly Click[],
  walks: Sequences,
  menus: Menus,
  appeal: Float32Array,
): number[] {
  const excessByWalk = new Map<number, number>();
  const offers = new Map<number, { pull: number; appeal: number }>();
  for (const { walk, step, menu, page } of clicks) {
    const { pages, pull } = menus.offer(menu);
    let offer = offers.get(menu);
    if (!offer) {
      offer = { pull: 0, appeal: 0 };
      for (const other of pages)
        [offer.pull, offer.appeal] = [offer.pull + pull[other], offer.appeal + pull[other] * appeal[other]];
      offers.set(menu, offer);
    }
    const unseen = { ...offer };
    for (const seen of new Set(walks.at(walk).subarray(0, step))) {
      if (!pages.includes(seen)) continue;
      unseen.pull -= pull[seen];
      unseen.appeal -= pull[seen] * appeal[seen];
    }
    if (unseen.pull < 1e-6) continue;
    excessByWalk.set(walk, (excessByWalk.get(walk) ?? 0) + appeal[page] - unseen.appeal / unseen.pull);
  }
  return [...excessByWalk.values()];
}

function isBeyondChance(excess: readonly number[], deviations: number): boolean {
  const deviation = Math.sqrt(sum(excess.map((value) => value * value)));
  return excess.length >= CONFIRMING_VISITS && sum(excess) > deviations * deviation + 1e-6;
}

/**
 * Each group's text preference μ. Visits are grouped by the pages that they saw, so even random clicks
 * would seem to show interests. The test therefore takes later visits, and groups them by the pages
 * before each click alone.
 */
export function inferInterests(input: InterestInput): Interest[] {
  const { grouping, vectors, fitness } = input;
  const [walks, later] = [Sequences.revive(input.walks), Sequences.revive(input.laterWalks)];
  const menus = new Menus(input.links, walks);
  const byGroup = (clicks: Click[], groupOf: (click: Click) => number): Click[][] => {
    const lists = grouping.sizes.map((): Click[] => []);
    for (const click of clicks) lists[groupOf(click)].push(click);
    return lists;
  };
  const groupOfWalk = indices(walks.count).map((walk) => likeliestGroup(grouping, walks.at(walk)));
  const clicks = byGroup(menus.clicksOf(walks), ({ walk }) => groupOfWalk[walk]);
  const laterClicks = byGroup(menus.clicksOf(later), ({ walk, step }) =>
    likeliestGroup(grouping, later.at(walk), 0, step),
  );
  const fitted = clicks.map((own, group) => {
    const { preference, read } = fitPreference(own, menus, input);
    const appeal = Float32Array.from(indices(vectors.offsets.length - 1), (page) =>
      dot(vectors, page, preference),
    );
    const liked = indices(fitness.length).filter((term) => preference[term] > 0);
    const terms = largest(liked, TERMS_KEPT, (term) => preference[term] * read[term] * fitness[term]);
    return {
      appeal,
      terms: terms.map((term) => ({
        term,
        weight: preference[term],
      })),
      excess: excessAppeal(laterClicks[group], later, menus, appeal),
    };
  });
  const siteHasInterests = isBeyondChance(
    fitted.flatMap(({ excess }) => excess),
    EVIDENCE_FOR_SITE,
  );
  return fitted.map(({ excess, ...interest }) => ({
    ...interest,
    confirmed: siteHasInterests && isBeyondChance(excess, EVIDENCE_FOR_GROUP),
  }));
}
