import { indices } from '../../../../support/arrays.js';
import { seededRandom } from '../../../../support/random.js';
import { Sequences } from '../../../../support/sequences.js';
import { medoidOf } from '../../cluster/medoid.js';
import { Matcher } from '../../cluster/similarity.js';
import { distinctWalks } from '../../traffic/walks.js';
import type { AntGraph } from './ant-graph.js';
import { Ant, NO_KEYWORD } from './ant.js';

export interface TrainedAnt {
  entries: number[];
  preference: Float32Array;
}

export interface Released {
  /** By ant: the medoid of its group's last walks. */
  journeys: number[][];
  /** h(t) of equation 8, averaged over the ants. */
  convergence: number[];
}

/** Keeps these draws apart from those of learning. */
const RELEASE_STREAM = 1;

/** Algorithm 3.2: a group of ants for each μ walks fresh trails of its own, without learning. */
export function release({ antGraph, ants }: { antGraph: AntGraph; ants: TrainedAnt[] }): Released {
  const { ants: groupSize, antWalks, lastWalks } = antGraph.parameters;
  const walkCount = groupSize * antWalks;
  const matcher = new Matcher(antGraph.neighbours.offsets.length);
  const convergence = indices(walkCount - 1).map(() => 0);
  const journeys = ants.map(({ entries, preference }, index) => {
    const random = seededRandom(antGraph.seed, index, RELEASE_STREAM);
    const ant = new Ant(antGraph, new Float64Array(preference), entries, new Set(), random);
    const walks = indices(walkCount).map(() => ant.path.slice(0, ant.walk(NO_KEYWORD)));
    for (let time = 1; time < walkCount; time++) {
      convergence[time - 1] += matcher.setPattern(walks[time - 1]).similarity(walks[time]) / ants.length;
    }
    const settled = distinctWalks(Sequences.from(walks.slice(-lastWalks)));
    return [...settled.walks.at(medoidOf(indices(settled.walks.count), settled, matcher))];
  });
  return { journeys, convergence };
}
