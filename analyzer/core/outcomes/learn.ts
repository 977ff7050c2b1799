import type { OutcomeScore } from '../../../contract/report/index.js';
import { seededRandom } from '../../../support/random.js';
import { scoreOutcome } from '../evaluate/outcomes.js';
import { drawExamples } from './examples.js';
import { FEATURE_COUNT, FEATURES_KNOWN } from './features.js';
import type { Ensemble, Learned } from './forecast.js';
import { fitNetwork } from './network.js';
import { Replay } from './replay.js';
import { fitTrees } from './trees.js';
import { Known, type Question, sampleOf } from './visits.js';

// These bound a question's work, its memory and its part of the stored model, however large the site is.
const MOST_VIEWS = 150_000;
const MOST_TRAILS = 60_000;
const TREES = 60;
const NETWORK_STEPS = { full: 80_000, partial: 30_000 };
/** With fewer examples, a page's own rate is all that can be said. */
const FEWEST_FITTED = 100;

export interface Learning {
  question: Question;
  /** The first session that is kept back to be scored on, if any is. */
  holdoutStart?: number;
  seed: number;
}

/** Learns one question from the earlier visits, scores that on the holdout, and then learns from them all. */
export function learnOutcome({ question, holdoutStart, seed }: Learning): {
  learned: Learned;
  score?: OutcomeScore;
} {
  const random = seededRandom(seed);
  const sessions = question.traffic.start.length;
  const replay = new Replay(question, sampleOf(question, 0, sessions, MOST_VIEWS));
  const fit = (level: number): Ensemble => {
    const examples = drawExamples(replay.examples, level, random);
    if (examples.count < FEWEST_FITTED) return { networks: [], trees: [] };
    if (level < Known.times)
      return {
        networks: [fitNetwork(examples, FEATURES_KNOWN[level], NETWORK_STEPS.partial, random)],
        trees: [],
      };
    return {
      networks: [fitNetwork(examples, FEATURE_COUNT, NETWORK_STEPS.full, random)],
      trees: [fitTrees(examples, TREES, random)],
    };
  };

  let score: OutcomeScore | undefined;
  let earlier: Ensemble = { networks: [], trees: [] };
  if (holdoutStart !== undefined) {
    const trails = replay.until(holdoutStart).store(MOST_TRAILS);
    earlier = fit(Known.times);
    const ensembles = FEATURES_KNOWN.map(() => earlier);
    score = scoreOutcome({ question, learned: { trails, ensembles }, from: holdoutStart });
  }
  const trails = replay.until(sessions).store(MOST_TRAILS);
  const ensembles = FEATURES_KNOWN.map((_, level) => fit(level));
  // The holdout's models are paid for already, and averaging with them steadies the forecast.
  ensembles[Known.times].networks.push(...earlier.networks);
  ensembles[Known.times].trees.push(...earlier.trees);
  return { learned: { trails, ensembles }, score };
}
