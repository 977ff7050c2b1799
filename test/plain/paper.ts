// The paper's training as its text reads, which the fast version is checked against and timed beside.
import { LONGEST_WALK } from '../../analyzer/core/forecasters/paper/ant-graph.js';
import { initialPreference } from '../../analyzer/core/forecasters/paper/learn.js';
import { seededRandom } from '../../support/random.js';
import { plainSimilarity } from './cluster.js';

function endsInLoop(path) {
  for (let period = 1; 2 * period <= path.length; period++) {
    if (path.slice(-period).every((page, at) => page === path[path.length - 2 * period + at])) return true;
  }
  return false;
}

export function plainLearnPreference(antGraph, nest) {
  const { neighbours, vectors, keywordCount, parameters } = antGraph;
  const pageCount = neighbours.offsets.length - 1;
  const random = seededRandom(antGraph.seed, nest.cluster);
  let preference = initialPreference(antGraph, random);
  const ownSteps = new Set(nest.steps);
  const pheromone = new Map();

  function walk(copy) {
    const length = Math.sqrt(copy.reduce((total, value) => total + value * value, 0)) || 1;
    const utilityOf = (page) => {
      let product = 0;
      for (let at = vectors.offsets[page]; at < vectors.offsets[page + 1]; at++)
        product += vectors.values[at] * copy[vectors.items[at]];
      return product / length;
    };
    const path = [nest.entries[Math.floor(random() * nest.entries.length)]];
    let utility = 0;
    for (;;) {
      const page = path.at(-1);
      utility += utilityOf(page);
      if (
        path.filter((seen) => seen === page).length > parameters.repeatLimit ||
        path.length === LONGEST_WALK
      )
        return path;
      if (path.length > 1 && (utility >= parameters.utilityLimit || endsInLoop(path))) return path;

      const links = neighbours.items.subarray(neighbours.offsets[page], neighbours.offsets[page + 1]);
      const surfer = parameters.surfing / links.length + (1 - parameters.surfing) / pageCount;
      if (!pheromone.has(page)) pheromone.set(page, new Float64Array(links.length).fill(surfer));
      const levels = pheromone.get(page);
      let mark = random() * (path.length > 1 ? 1 : levels.reduce((total, level) => total + level, 0));
      const link = levels.findIndex((level) => (mark -= level) < 0);
      if (link === -1) return path;

      const rivals = links.reduce((total, rival) => total + Math.exp(utilityOf(rival)), 0);
      const boost = ownSteps.has(page * pageCount + links[link]) ? parameters.boost : 0;
      const deposit = (Math.exp(utilityOf(links[link])) / rivals) * parameters.deposit + boost;
      for (let at = 0; at < levels.length; at++) {
        levels[at] =
          (levels[at] * parameters.evaporation + (at === link ? deposit : 0)) /
          (parameters.evaporation + deposit);
      }
      path.push(links[link]);
    }
  }

  for (let round = 0; round < parameters.rounds; round++) {
    const first = Math.floor(random() * keywordCount);
    let best = { similarity: -1, copy: preference };
    for (let tried = 0; tried < keywordCount; tried++) {
      const copy = preference.slice();
      copy[(first + tried) % keywordCount] += parameters.raise;
      const similarity = plainSimilarity(walk(copy), nest.medoid);
      if (similarity > best.similarity) best = { similarity, copy };
    }
    const top = Math.max(1, ...best.copy);
    preference = best.copy.map((value) => value / top);
  }
  return preference;
}
