import { type Random, seededRandom } from '../../../contract/random.js';
import { indices, largest, sum } from '../arrays.js';
import { Colony, type ColonyModel } from '../colony/colony.js';
import { Sequences } from '../sequences.js';
import type { Lists } from '../sparse.js';
import { distinctWalks } from '../walks.js';
import { Audience } from './audience.js';
import { pickJourneys } from './pick.js';

export interface JourneyInput {
  colony: ColonyModel;
  /** Recent real walks of two or more pages, oldest first. */
  walks: Lists;
  /** By page: where a visitor can go from it, commonest first. */
  walkable: Lists;
  count: number;
  seed: number;
}

const LONGEST_JOURNEY = 12;
const CANDIDATES = 1500;
const DETOURS_TRIED = 8;
const ANTS = 2000;
const ANTS_A_WALK = 5;
/** All the ants together count for this many real visits, so they matter most where visits are few. */
const WEIGHT_OF_ANTS = 500;

/** The oldest walk's weight is the newest's, halved this many times. */
const HALVINGS = 3;

export function recencyOf(walk: number, count: number): number {
  return 2 ** ((HALVINGS * (walk + 1 - count)) / count);
}

/** Stretches of walks that many of them hold. */
function commonStretches(walks: Sequences, weights: Float64Array): number[][] {
  const stretches: Int32Array[] = [];
  const stretchWeights: number[] = [];
  for (let walk = 0; walk < walks.count; walk++) {
    const pages = walks.at(walk);
    for (let length = 2; length <= Math.min(pages.length, 5); length++) {
      // A stretch explains a walk only if it is at least half of it.
      for (let from = 0; from + length <= pages.length && 2 * length >= pages.length; from++) {
        stretches.push(pages.subarray(from, from + length));
        stretchWeights.push(weights[walk]);
      }
    }
  }
  const distinct = distinctWalks(Sequences.from(stretches), (stretch) => stretchWeights[stretch]);
  const promise = (stretch: number): number => distinct.weights[stretch] * distinct.walks.lengthOf(stretch);
  return largest(indices(distinct.walks.count), CANDIDATES, promise).map((stretch) => [
    ...distinct.walks.at(stretch),
  ]);
}

/** Where a visitor can go, both ways. */
class Routes {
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

/** Ants enter where recent visits did. */
function releaseAnts(colony: Colony, walks: Sequences, random: Random): number[][] {
  return indices(Math.min(ANTS, ANTS_A_WALK * walks.count)).map(() => {
    const walk = Math.floor(walks.count * (1 - random() ** 2 - 1e-9));
    return colony.walk(walks.at(Math.max(0, walk))[0], random, 2 * LONGEST_JOURNEY);
  });
}

/** The walkable journeys that best explain recent visits and the trained ants' walks. */
export function forecastJourneys({
  colony,
  walks,
  walkable,
  count,
  seed,
}: JourneyInput): (readonly number[])[] {
  const real = Sequences.revive(walks);
  const ants = releaseAnts(new Colony(colony), real, seededRandom(seed));
  const realWeights = indices(real.count).map((walk) => recencyOf(walk, real.count));
  const antWeight = (Math.min(WEIGHT_OF_ANTS, real.count) / ants.length) * (sum(realWeights) / real.count);
  const all = distinctWalks(
    Sequences.from([...indices(real.count).map((walk) => real.at(walk)), ...ants]),
    (walk) => realWeights[walk] ?? antWeight,
  );
  const routes = new Routes(walkable, real);
  const commonest = largest(indices(all.walks.count), CANDIDATES, (walk) => all.weights[walk]).map((walk) => [
    ...all.walks.at(walk),
  ]);
  const candidates = [...commonest, ...commonStretches(all.walks, all.weights)].filter((pages) =>
    routes.canWalk(pages),
  );
  const audience = new Audience(all, walkable.offsets.length - 1);
  return pickJourneys(candidates, audience, count, (journey) => routes.variantsOf(journey));
}
