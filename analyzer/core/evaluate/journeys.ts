import type { Scoreboard } from '../../../contract/report/index.js';
import { indices } from '../../../support/arrays.js';
import { Sequences } from '../../../support/sequences.js';
import { Matcher } from '../cluster/similarity.js';
import { reaches } from '../forecast/audience.js';
import type { Journeys } from '../forecasters/forecaster.js';

/** For each walk, its similarity to the journey most like it. */
export function bestSimilarities(walks: Sequences, journeys: Journeys, pageCount: number): number[] {
  const matcher = new Matcher(pageCount);
  const best = indices(walks.count).map(() => 0);
  for (const journey of journeys) {
    matcher.setPattern(journey);
    for (let walk = 0; walk < walks.count; walk++)
      best[walk] = Math.max(best[walk], matcher.similarityToWalk(walks, walk));
  }
  return best;
}

/** The paper's validation (sections 3.5.5 and 4.4). */
export function matchClusters(
  journeys: Journeys,
  medoids: Journeys,
  thresholds: readonly number[],
  pageCount: number,
): Scoreboard['matches'] {
  const ofJourneys = bestSimilarities(Sequences.from(journeys), medoids, pageCount);
  const ofMedoids = bestSimilarities(Sequences.from(medoids), journeys, pageCount);
  return thresholds.map((threshold) => ({
    threshold,
    journeys: journeys.length,
    journeysMatched: ofJourneys.filter((similarity) => reaches(similarity, threshold)).length,
    clusters: medoids.length,
    clustersMatched: ofMedoids.filter((similarity) => reaches(similarity, threshold)).length,
  }));
}
