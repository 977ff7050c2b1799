import { indices, largest, sum } from '../../../../support/arrays.js';
import { seededRandom } from '../../../../support/random.js';
import { Sequences } from '../../../../support/sequences.js';
import type { Lists } from '../../../../support/sparse.js';
import { Audience } from '../../forecast/audience.js';
import { pickJourneys } from '../../forecast/pick.js';
import { recencyWeights } from '../../forecast/recency.js';
import { Routes } from '../../forecast/routes.js';
import { distinctWalks } from '../../traffic/walks.js';
import { Colony, type ColonyModel } from './colony.js';
import { releaseSwarm } from './swarm.js';

export interface JourneyInput {
  colony: ColonyModel;
  /** Recent real walks of two or more pages, oldest first. */
  walks: Lists;
  /** By page: where a visitor can go from it, commonest first. */
  walkable: Lists;
  count: number;
  seed: number;
}

const CANDIDATES = 1000;
const ANTS = 4000;
const ANTS_A_WALK = 5;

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

/** The walkable journeys that best explain recent visits and the trained ants' walks. */
export function forecastJourneys({
  colony,
  walks,
  walkable,
  count,
  seed,
}: JourneyInput): (readonly number[])[] {
  const real = Sequences.revive(walks);
  const pageCount = walkable.offsets.length - 1;
  const weights = recencyWeights(real.count);
  const entries = new Float64Array(pageCount);
  for (const [walk, weight] of weights.entries()) entries[real.at(walk)[0]] += weight;
  const antCount = Math.min(ANTS, ANTS_A_WALK * real.count);
  const swarm = releaseSwarm(new Colony(colony), entries, antCount, seededRandom(seed));
  // All the ants count for no more than the real visits, and one ant for no more than one visit.
  const antWeight = sum(weights) / Math.max(antCount, real.count);
  const all = distinctWalks(
    Sequences.from([...indices(real.count).map((walk) => real.at(walk)), ...swarm.map(({ pages }) => pages)]),
    (walk) => (walk < real.count ? weights[walk] : antWeight * swarm[walk - real.count].ants),
  );
  const routes = new Routes(walkable, real);
  const commonest = largest(indices(all.walks.count), CANDIDATES, (walk) => all.weights[walk]).map((walk) => [
    ...all.walks.at(walk),
  ]);
  const candidates = [...commonest, ...commonStretches(all.walks, all.weights)].filter((pages) =>
    routes.canWalk(pages),
  );
  return pickJourneys(candidates, new Audience(all, pageCount), count, (journey) =>
    routes.variantsOf(journey),
  );
}
