import type { Forecast, Journey, Scoreboard } from '../../../contract/report/index.js';
import { indices, largest } from '../../../support/arrays.js';
import { Sequences } from '../../../support/sequences.js';
import { Matcher } from '../cluster/similarity.js';
import { reaches } from '../forecast/audience.js';
import { LEADING_JOURNEYS } from '../forecast/journeys.js';
import { holds } from '../forecast/ranges.js';
import { rangeOverFewer, VISITS_AHEAD } from '../forecast/shares.js';
import type { AnalysisContext } from '../run/context.js';
import type { Movement } from '../traffic/fold.js';
import { type Route, sessionsAlone, takersOfEach } from '../traffic/routes.js';
import { distinctWalks } from '../traffic/walks.js';

const UNKNOWN_PAGE = -1;

/** The baseline: the sessions that were repeated most, page for page. */
export function commonestWalks(walks: Sequences, gone: Uint8Array, count: number): Route[] {
  const distinct = distinctWalks(walks);
  const standing = indices(distinct.walks.count).filter((walk) =>
    distinct.walks.at(walk).every((page) => !gone[page]),
  );
  return largest(standing, count, (walk) => distinct.weights[walk]).map((walk) => [
    ...distinct.walks.at(walk),
  ]);
}

/** Whether each leading journey's range held the share of the `later` sessions that took it. */
export function checkShares(
  { traffic, places }: Pick<AnalysisContext, 'traffic' | 'places'>,
  { journeys, sectionJourneys = [], sharesAreOfLikeVisits }: Forecast,
  later: readonly number[],
): boolean[] {
  if (sharesAreOfLikeVisits) return [];
  const next = later.slice(0, VISITS_AHEAD);
  const check = (movement: Movement, listed: Journey[]): boolean[] => {
    const routes = listed.map(({ pages }) => pages.map((page) => movement.pages.find(page) ?? UNKNOWN_PAGE));
    return takersOfEach(sessionsAlone(movement, next), routes).map((takers, route) =>
      holds(rangeOverFewer(listed[route].share, next.length), takers.length / next.length),
    );
  };
  // Sections may have been cut or folded differently since.
  const standing = sectionJourneys
    .slice(0, LEADING_JOURNEYS)
    .filter(({ pages }) => pages.every((place) => places.pages.find(place) !== undefined));
  return [...check(traffic, journeys.slice(0, LEADING_JOURNEYS)), ...check(places, standing)];
}

/** For each walk, its similarity to the journey most like it. */
export function bestSimilarities(walks: Sequences, journeys: readonly Route[], pageCount: number): number[] {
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
  journeys: readonly Route[],
  medoids: readonly Route[],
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
