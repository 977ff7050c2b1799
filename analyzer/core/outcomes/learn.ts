import type { OutcomeScore } from '../../../contract/report/index.js';
import { seededRandom } from '../../../support/random.js';
import { scoreOutcome } from '../evaluate/outcomes.js';
import { drawExamples } from './examples.js';
import { FEATURES_KNOWN } from './features.js';
import type { Fit, LearnedOutcome } from './forecast.js';
import { fitNetwork } from './network.js';
import { Replay } from './replay.js';
import { fitTrees } from './trees.js';
import { Known, type OutcomeQuestion, sampleOf } from './visits.js';

// These bound a question's work, its memory and its part of the stored model, however large the site is.
const MOST_VIEWS = 150_000;
const MOST_TRAILS = 60_000;
/**
 * Examples drawn, steps of the network's fit, and trees. A goal has one outcome for a whole visit, so a longer fit
 * would only learn its noise. Visits without times are seldom asked about.
 */
const EFFORT = {
  leaving: { examples: 45_000, steps: 80_000, trees: 60 },
  goal: { examples: 24_000, steps: 36_000, trees: 32 },
  untimed: { examples: 12_000, steps: 12_000, trees: 0 },
};
/** The holdout's fit is paid for already, and steadies the last one. It lacks the latest visits, so it counts less. */
const HOLDOUT_WEIGHT = 0.5;
/** With fewer examples, a page's own rate is all that can be said. */
const FEWEST_FITTED = 100;

export interface Learning {
  question: OutcomeQuestion;
  /** The first session that is kept back to be scored on, if any is. */
  holdoutStart?: number;
  seed: number;
}

/** Learns one question from the earlier visits, scores that on the holdout, and then learns from them all. */
export function learnOutcome({ question, holdoutStart, seed }: Learning): {
  learned: LearnedOutcome;
  score?: OutcomeScore;
} {
  const random = seededRandom(seed);
  const sessions = question.traffic.start.length;
  const replay = new Replay(question, sampleOf(question, 0, sessions, MOST_VIEWS));
  const fit = (level: number, weight: number): Fit[] => {
    const effort = EFFORT[level < Known.times ? 'untimed' : question.goal ? 'goal' : 'leaving'];
    const examples = drawExamples(replay.examples, level, effort.examples, random);
    if (examples.count < FEWEST_FITTED) return [];
    const network = fitNetwork(examples, FEATURES_KNOWN[level], effort.steps, random);
    return [
      { network, trees: effort.trees > 0 ? fitTrees(examples, effort.trees, random) : undefined, weight },
    ];
  };

  const earlier: Fit[][] = FEATURES_KNOWN.map(() => []);
  let score: OutcomeScore | undefined;
  if (holdoutStart !== undefined) {
    const trails = replay.until(holdoutStart).store(MOST_TRAILS);
    earlier[Known.times] = fit(Known.times, HOLDOUT_WEIGHT);
    score = scoreOutcome({ question, learned: { trails, fits: earlier }, from: holdoutStart });
  }
  const trails = replay.until(sessions).store(MOST_TRAILS);
  return { learned: { trails, fits: earlier.map((fits, level) => [...fits, ...fit(level, 1)]) }, score };
}
