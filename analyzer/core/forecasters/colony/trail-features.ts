import type { Candidates } from './candidates.js';
import { Feature } from './features.js';
import {
  NO_PAGE,
  PAGES_BEFORE,
  Pheromone,
  PHEROMONE_KINDS,
  RECORDED_STEP_SIZE,
  RecordedStep,
  type Trail,
  type Trails,
} from './trails.js';

/** How many earlier pages' trails still count, and how much less with each step. */
export const EARLIER_TRAILS = 5;
const FADING = 0.75;

/** The pheromone around the current page. */
export function addTrailFeatures(candidates: Candidates, { pages, pheromone, steps }: Trail): void {
  for (let index = 0, at = 0; index < pages.length; index++, at += PHEROMONE_KINDS) {
    const page = pages[index];
    if (candidates.find(page) < 0) continue;
    candidates.add(page, Feature.stepCount, pheromone[at + Pheromone.step] * (steps + 1));
    candidates.add(page, Feature.step, pheromone[at + Pheromone.step]);
    candidates.add(page, Feature.slow, pheromone[at + Pheromone.slow]);
    candidates.add(page, Feature.fast, pheromone[at + Pheromone.fast]);
    candidates.add(page, Feature.reverse, pheromone[at + Pheromone.reverse]);
    candidates.add(page, Feature.later, pheromone[at + Pheromone.later]);
    candidates.add(page, Feature.earlier, pheromone[at + Pheromone.earlier]);
    candidates.add(page, Feature.borrowed, pheromone[at + Pheromone.borrowed]);
    candidates.add(page, Feature.nextDoor, pheromone[at + Pheromone.nextDoor]);
    candidates.add(page, Feature.twoSteps, pheromone[at + Pheromone.twoSteps]);
    if (candidates.find(page) === 0) candidates.situation[Feature.exitShare] = pheromone[at + Pheromone.step];
  }
  candidates.situation[Feature.stepsHere] = steps;
}

/** The pheromone around the pages that came before it. */
export function addEarlierTrailFeatures(
  candidates: Candidates,
  trails: Trails,
  visit: readonly number[],
): void {
  const current = visit[visit.length - 1];
  for (let back = 1; back <= EARLIER_TRAILS && back < visit.length; back++) {
    const { pages, pheromone } = trails.around(visit[visit.length - 1 - back]);
    const weight = (1 - FADING) * FADING ** (back - 1);
    for (let index = 0, at = 0; index < pages.length; index++, at += PHEROMONE_KINDS) {
      const page = pages[index];
      if (back === 1 && page === current)
        candidates.situation[Feature.lastStepShare] = pheromone[at + Pheromone.step];
      if (candidates.find(page) < 0) continue;
      const near =
        (pheromone[at + Pheromone.step] +
          pheromone[at + Pheromone.reverse] +
          2 * pheromone[at + Pheromone.later] +
          pheromone[at + Pheromone.earlier]) /
        5;
      candidates.add(page, Feature.nearVisit, weight * near);
      candidates.add(page, Feature.nearVisitBreadth, weight);
      if (back === 2)
        candidates.add(
          page,
          Feature.fromTwoBack,
          pheromone[at + Pheromone.step] + pheromone[at + Pheromone.later],
        );
      if (back > 1) continue;
      candidates.add(page, Feature.fromPrevious, pheromone[at + Pheromone.step]);
      candidates.add(page, Feature.laterThanPrevious, pheromone[at + Pheromone.later]);
    }
  }
}

/**
 * The steps taken from this page by visits like this one.
 * `kinship` is by page id plus one: how much it says of a visit that it has seen that page too.
 */
export function addKindredFeatures(
  candidates: Candidates,
  { recorded }: Trail,
  visit: readonly number[],
  groupChances: Float64Array,
  kinship: Float32Array,
): void {
  const previous = visit.at(-2) ?? NO_PAGE;
  const beforeThat = visit.at(-3) ?? NO_PAGE;
  const entry = visit[0];
  let [second, third, sameEntry, group, kindred] = [0, 0, 0, 0, 0];
  for (let at = 0; at < recorded.length; at += RECORDED_STEP_SIZE) {
    const target = recorded[at + RecordedStep.target];
    const chance = groupChances[recorded[at + RecordedStep.group]];
    candidates.add(target, Feature.groupTrail, chance);
    group += chance;
    if (recorded[at + RecordedStep.entry] === entry) {
      candidates.add(target, Feature.sameEntry, 1);
      sameEntry++;
    }
    if (recorded[at + RecordedStep.before] === previous) {
      candidates.add(target, Feature.secondOrder, 1);
      candidates.add(target, Feature.secondOrderCount, 1);
      second++;
      if (recorded[at + RecordedStep.before + 1] === beforeThat) {
        candidates.add(target, Feature.thirdOrder, 1);
        third++;
      }
    }
    let shared = 0;
    for (let back = 0; back < PAGES_BEFORE; back++)
      shared += kinship[recorded[at + RecordedStep.before + back] + 1];
    if (shared === 0) continue;
    candidates.add(target, Feature.kindred, shared * shared);
    kindred += shared * shared;
  }
  candidates.scale(Feature.secondOrder, 1 / (second + 1));
  candidates.scale(Feature.thirdOrder, 1 / (third + 1));
  candidates.scale(Feature.sameEntry, 1 / (sameEntry + 1));
  candidates.scale(Feature.groupTrail, 1 / (group + 1));
  candidates.scale(Feature.kindred, 1 / (kindred + 1));
  candidates.situation[Feature.secondOrderSteps] = second;
}
