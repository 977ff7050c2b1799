import { indices } from '../../../../support/arrays.js';
import { type Random, seededRandom, shuffle } from '../../../../support/random.js';
import { Matcher } from '../../cluster/similarity.js';
import type { Habitat, Nest } from './ant-graph.js';
import { Ant } from './ant.js';

export interface Learned {
  /** μ as it started and as it ended. */
  before: Float32Array;
  after: Float32Array;
}

/** Some keywords start high, some low and the rest between (section 3.3.3). */
export function initialPreference({ keywordCount, parameters }: Habitat, random: Random): Float64Array {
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
export function learnPreference(habitat: Habitat, nest: Nest): Learned {
  const { keywordCount, parameters } = habitat;
  const random = seededRandom(habitat.seed, nest.cluster);
  const preference = initialPreference(habitat, random);
  const before = new Float32Array(preference);
  const ant = new Ant(habitat, preference, nest.entries, new Set(nest.steps), random);
  const medoid = new Matcher(habitat.neighbours.offsets.length).setPattern(nest.medoid);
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

export function learnPreferences({ habitat, nests }: { habitat: Habitat; nests: Nest[] }): Learned[] {
  return nests.map((nest) => learnPreference(habitat, nest));
}
