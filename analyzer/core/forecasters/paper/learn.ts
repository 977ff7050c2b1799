import { indices } from '../../../../support/arrays.js';
import { type Random, seededRandom, shuffle } from '../../../../support/random.js';
import { Matcher } from '../../cluster/similarity.js';
import type { AntGraph, Nest } from './ant-graph.js';
import { Ant } from './ant.js';

export interface Learned {
  /** μ as it started and as it ended. */
  before: Float32Array;
  after: Float32Array;
}

/** Some keywords start high, some low and the rest between (section 3.3.3). */
export function initialPreference({ keywordCount, parameters }: AntGraph, random: Random): Float64Array {
  const { highShare, lowShare, highFrom, lowUpTo } = parameters;
  const values = indices(keywordCount).map((keyword) => {
    const place = (keyword + 0.5) / keywordCount;
    const [from, to] =
      place < highShare ? [highFrom, 1] : place > 1 - lowShare ? [0, lowUpTo] : [lowUpTo, highFrom];
    return from + random() * (to - from);
  });
  return new Float64Array(shuffle(values, random));
}

/** Sections 3.4.1 and 3.4.7: each round keeps the raise whose walk was most like the medoid. */
export function learnPreference(antGraph: AntGraph, nest: Nest): Learned {
  const { keywordCount, parameters } = antGraph;
  const random = seededRandom(antGraph.seed, nest.cluster);
  const preference = initialPreference(antGraph, random);
  const before = new Float32Array(preference);
  const ant = new Ant(antGraph, preference, nest.entries, new Set(nest.steps), random);
  const medoid = new Matcher(antGraph.neighbours.offsets.length).setPattern(nest.medoid);
  for (let round = 0; round < parameters.rounds && keywordCount > 0; round++) {
    // Ties go to the first tried, so each round starts somewhere else.
    let keyword = Math.floor(random() * keywordCount);
    let best = keyword;
    let bestSimilarity = -1;
    for (let tried = 0; tried < keywordCount; tried++) {
      const similarity = medoid.similarity(ant.path, 0, ant.walk(keyword));
      if (similarity > bestSimilarity) {
        best = keyword;
        bestSimilarity = similarity;
      }
      if (++keyword === keywordCount) keyword = 0;
    }
    const top = (preference[best] += parameters.raise);
    if (top > 1) for (let other = 0; other < keywordCount; other++) preference[other] /= top;
    ant.preferenceChanged();
  }
  return { before, after: new Float32Array(preference) };
}

export function learnPreferences({ antGraph, nests }: { antGraph: AntGraph; nests: Nest[] }): Learned[] {
  return nests.map((nest) => learnPreference(antGraph, nest));
}
