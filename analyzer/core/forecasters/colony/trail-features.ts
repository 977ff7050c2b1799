import type { Candidates } from './candidates.js';
import { Feature } from './features.js';
import { Pheromone, PHEROMONE_KINDS, type Trail, type Trails } from './trails.js';

/** How many earlier pages' trails still count, and how much less with each step. */
export const EARLIER_TRAILS = 5;
const FADING = 0.75;
// Local constants are compiled into the loops; imported ones would be loaded on every turn.
const [feature, kind, KINDS] = [{ ...Feature }, { ...Pheromone }, PHEROMONE_KINDS];

/** The pheromone around the current page. */
export function addTrailFeatures(candidates: Candidates, { pages, pheromone, steps }: Trail): void {
  const { values } = candidates;
  for (let index = 0, at = 0; index < pages.length; index++, at += KINDS) {
    const row = candidates.rowOf(pages[index]);
    if (row < 0) continue;
    values[row + feature.stepCount] = pheromone[at + kind.step] * (steps + 1);
    values[row + feature.step] = pheromone[at + kind.step];
    values[row + feature.slow] = pheromone[at + kind.slow];
    values[row + feature.fast] = pheromone[at + kind.fast];
    values[row + feature.reverse] = pheromone[at + kind.reverse];
    values[row + feature.later] = pheromone[at + kind.later];
    values[row + feature.earlier] = pheromone[at + kind.earlier];
    values[row + feature.borrowed] = pheromone[at + kind.borrowed];
    values[row + feature.nextDoor] = pheromone[at + kind.nextDoor];
    values[row + feature.twoSteps] = pheromone[at + kind.twoSteps];
    if (row === 0) candidates.situation[feature.exitShare] = pheromone[at + kind.step];
  }
  candidates.situation[feature.stepsHere] = steps;
}

/** The pheromone around the pages that came before it. */
export function addEarlierTrailFeatures(
  candidates: Candidates,
  trails: Trails,
  visit: readonly number[],
): void {
  const { values } = candidates;
  const current = visit[visit.length - 1];
  for (let back = 1; back <= EARLIER_TRAILS && back < visit.length; back++) {
    const { pages, pheromone } = trails.around(visit[visit.length - 1 - back]);
    const weight = (1 - FADING) * FADING ** (back - 1);
    for (let index = 0, at = 0; index < pages.length; index++, at += KINDS) {
      if (back === 1 && pages[index] === current)
        candidates.situation[feature.lastStepShare] = pheromone[at + kind.step];
      const row = candidates.rowOf(pages[index]);
      if (row < 0) continue;
      const step = pheromone[at + kind.step];
      const later = pheromone[at + kind.later];
      const near = 0.2 * (step + pheromone[at + kind.reverse] + 2 * later + pheromone[at + kind.earlier]);
      values[row + feature.nearVisit] += weight * near;
      values[row + feature.nearVisitBreadth] += weight;
      if (back === 2) values[row + feature.fromTwoBack] = step + later;
      if (back > 1) continue;
      values[row + feature.fromPrevious] = step;
      values[row + feature.laterThanPrevious] = later;
    }
  }
}
