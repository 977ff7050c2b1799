import type { Options } from './candidates.js';
import { Term } from './features.js';
import {
  NO_PAGE,
  PAGES_BEFORE,
  Print,
  PRINT_SIZE,
  Scent,
  SCENTS,
  type Trail,
  type Trails,
} from './trails.js';

/** How many earlier pages' trails an ant still smells, and how much less with each step. */
export const PAGES_SMELLED = 5;
const FADING = 0.75;

/** The pheromone around the current page. */
export function senseTrail(options: Options, { pages, scents, steps }: Trail): void {
  for (let index = 0, at = 0; index < pages.length; index++, at += SCENTS) {
    const page = pages[index];
    if (options.find(page) < 0) continue;
    options.add(page, Term.stepCount, scents[at + Scent.step] * (steps + 1));
    options.add(page, Term.step, scents[at + Scent.step]);
    options.add(page, Term.slow, scents[at + Scent.slow]);
    options.add(page, Term.fast, scents[at + Scent.fast]);
    options.add(page, Term.reverse, scents[at + Scent.reverse]);
    options.add(page, Term.later, scents[at + Scent.later]);
    options.add(page, Term.earlier, scents[at + Scent.earlier]);
    options.add(page, Term.borrowed, scents[at + Scent.borrowed]);
    options.add(page, Term.nextDoor, scents[at + Scent.nextDoor]);
    options.add(page, Term.twoSteps, scents[at + Scent.twoSteps]);
    if (options.find(page) === 0) options.situation[Term.exitShare] = scents[at + Scent.step];
  }
  options.situation[Term.stepsHere] = steps;
}

/** The pheromone around the pages that came before it. */
export function senseEarlierTrails(options: Options, trails: Trails, visit: readonly number[]): void {
  const current = visit[visit.length - 1];
  for (let back = 1; back <= PAGES_SMELLED && back < visit.length; back++) {
    const { pages, scents } = trails.around(visit[visit.length - 1 - back]);
    const weight = (1 - FADING) * FADING ** (back - 1);
    for (let index = 0, at = 0; index < pages.length; index++, at += SCENTS) {
      const page = pages[index];
      if (back === 1 && page === current) options.situation[Term.lastStepShare] = scents[at + Scent.step];
      if (options.find(page) < 0) continue;
      const near =
        (scents[at + Scent.step] +
          scents[at + Scent.reverse] +
          2 * scents[at + Scent.later] +
          scents[at + Scent.earlier]) /
        5;
      options.add(page, Term.nearVisit, weight * near);
      options.add(page, Term.nearVisitBreadth, weight);
      if (back === 2) options.add(page, Term.fromTwoBack, scents[at + Scent.step] + scents[at + Scent.later]);
      if (back > 1) continue;
      options.add(page, Term.fromPrevious, scents[at + Scent.step]);
      options.add(page, Term.laterThanPrevious, scents[at + Scent.later]);
    }
  }
}

/**
 * The steps taken from this page by visits like this one.
 * `kinship` is by page id plus one: how much it says of a visit that it has seen that page too.
 */
export function sensePrints(
  options: Options,
  { prints }: Trail,
  visit: readonly number[],
  groupChances: Float64Array,
  kinship: Float32Array,
): void {
  const previous = visit.at(-2) ?? NO_PAGE;
  const beforeThat = visit.at(-3) ?? NO_PAGE;
  const entry = visit[0];
  let [second, third, sameEntry, group, kindred] = [0, 0, 0, 0, 0];
  for (let at = 0; at < prints.length; at += PRINT_SIZE) {
    const target = prints[at + Print.target];
    const chance = groupChances[prints[at + Print.group]];
    options.add(target, Term.groupTrail, chance);
    group += chance;
    if (prints[at + Print.entry] === entry) {
      options.add(target, Term.sameEntry, 1);
      sameEntry++;
    }
    if (prints[at + Print.before] === previous) {
      options.add(target, Term.secondOrder, 1);
      options.add(target, Term.secondOrderCount, 1);
      second++;
      if (prints[at + Print.before + 1] === beforeThat) {
        options.add(target, Term.thirdOrder, 1);
        third++;
      }
    }
    let shared = 0;
    for (let back = 0; back < PAGES_BEFORE; back++) shared += kinship[prints[at + Print.before + back] + 1];
    if (shared === 0) continue;
    options.add(target, Term.kindred, shared * shared);
    kindred += shared * shared;
  }
  options.scale(Term.secondOrder, 1 / (second + 1));
  options.scale(Term.thirdOrder, 1 / (third + 1));
  options.scale(Term.sameEntry, 1 / (sameEntry + 1));
  options.scale(Term.groupTrail, 1 / (group + 1));
  options.scale(Term.kindred, 1 / (kindred + 1));
  options.situation[Term.secondOrderSteps] = second;
}
