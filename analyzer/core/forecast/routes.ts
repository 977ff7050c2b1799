import { indices, largest } from '../../../support/arrays.js';
import { Sequences } from '../../../support/sequences.js';
import type { Lists } from '../../../support/sparse.js';

const LONGEST_JOURNEY = 8;
const DETOURS_TRIED = 8;

/** Where a visitor can go, both ways. */
export class Routes {
  private readonly steps = new Set<number>();
  private readonly onward: Sequences;
  private readonly backward: number[][];

  constructor(walkable: Lists, walks: Sequences) {
    this.onward = Sequences.revive(walkable);
    const { count } = this.onward;
    for (let page = 0; page < count; page++)
      for (const next of this.onward.at(page)) this.steps.add(page * count + next);
    const origins = indices(count).map(() => new Map<number, number>());
    for (let walk = 0; walk < walks.count; walk++) {
      const pages = walks.at(walk);
      for (let at = 1; at < pages.length; at++)
        origins[pages[at]].set(pages[at - 1], (origins[pages[at]].get(pages[at - 1]) ?? 0) + 1);
    }
    this.backward = origins.map((counts) =>
      largest([...counts.keys()], DETOURS_TRIED, (page) => counts.get(page)!),
    );
  }

  canWalk(pages: readonly number[]): boolean {
    const isStep = (page: number, at: number): boolean =>
      at === 0 || this.steps.has(pages[at - 1] * this.onward.count + page);
    return pages.length > 1 && pages.length <= LONGEST_JOURNEY && pages.every(isStep);
  }

  /** The journey with one page dropped, added or replaced. */
  variantsOf(journey: readonly number[]): number[][] {
    const variants = indices(journey.length + 1).flatMap((at) => {
      const likely =
        at === 0
          ? [...this.backward[journey[0]], ...this.backward[journey[1]]]
          : [...this.onward.at(journey[at - 1]).subarray(0, DETOURS_TRIED)];
      return [
        journey.toSpliced(at, 1),
        ...likely.flatMap((page) => [journey.toSpliced(at, 0, page), journey.toSpliced(at, 1, page)]),
      ];
    });
    return variants.filter((variant) => this.canWalk(variant));
  }
}
