import { FEWEST_HITS } from '../../../contract/report/accuracy.js';
import type { OutcomeScore } from '../../../contract/report/index.js';
import { sum } from '../../../support/arrays.js';

import { type LearnedOutcome, OutcomeForecast } from '../outcomes/forecast.js';
import { caseOf, type OutcomeQuestion, sampleOf } from '../outcomes/visits.js';
import { calibrationError, compare, ratioEstimate } from './statistics.js';

const VIEWS_SCORED = 15_000;

export const logLoss = (chance: number, happened: boolean): number =>
  -Math.log(happened ? chance : 1 - chance);

/** Scores what was learned before session `from` on entering each page since, beside counting. */
export function scoreOutcome({
  question,
  learned,
  from,
}: {
  question: OutcomeQuestion;
  learned: LearnedOutcome;
  from: number;
}): OutcomeScore | undefined {
  const forecast = new OutcomeForecast(learned);
  const { sessions, weights } = sampleOf(question, from, question.traffic.start.length, VIEWS_SCORED);
  const visits = sessions.flatMap((session, index) => {
    const { visit, moments } = caseOf(question, session);
    const entries = moments.filter(({ isEntering }) => isEntering);
    const claims = forecast
      .along(visit, entries)
      .map((chances, at) => ({ ...chances, happened: entries[at].happened, weight: weights[index] }));
    return claims.length > 0 ? [claims] : [];
  });
  if (visits.length === 0) return undefined;
  const claims = visits.flat();
  type Claim = (typeof claims)[number];
  const byVisit = (of: (claim: Claim) => number): number[] =>
    visits.map((own) => sum(own.map((claim) => claim.weight * of(claim))));

  const blind = byVisit(({ happened }) => logLoss(forecast.siteRate, happened));
  const [ours, counting] = (['trails', 'counting'] as const).map((forecaster) =>
    byVisit(
      (claim) => logLoss(forecast.siteRate, claim.happened) - logLoss(claim[forecaster], claim.happened),
    ),
  );
  const hits = visits.filter((own) => own.some(({ happened }) => happened)).length;
  const entered = sum(byVisit(() => 1));
  return {
    visits: visits.length,
    hits,
    skill: { trails: ratioEstimate(ours, blind), counting: ratioEstimate(counting, blind) },
    verdict: hits < FEWEST_HITS ? 'too-few' : compare(ours, counting, blind),
    expected: sum(byVisit(({ trails }) => trails)) / entered,
    observed: sum(byVisit(({ happened }) => Number(happened))) / entered,
    calibrationError: calibrationError(claims.map((claim) => ({ ...claim, probability: claim.trails }))),
  };
}
