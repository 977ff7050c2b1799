import type { OutcomeScore } from '../../../contract/report/index.js';
import { seededRandom } from '../../../support/random.js';
import { scoreOutcome } from '../evaluate/outcomes.js';
import { drawExamples } from './examples.js';
import { FEATURES_KNOWN } from './features.js';
import type { Ensemble, Learned } from './forecast.js';
import { fitNetwork } from './network.js';
import { Replay } from './replay.js';
import { fitTrees } from './trees.js';
import { Known, type Question, sampleOf } from './visits.js';

// These bound a question's work, its memory and its part of the stored model, however large the site is.
const MOST_VIEWS = 150_000;
const MOST_TRAILS = 60_000;
const TREES = 45;
/** Examples drawn, and steps of a network's fit. Most visits come with their times, so those get the effort. */
const EFFORT = { full: { examples: 30_000, steps: 50_000 }, partial: { examples: 12_000, steps: 12_000 } };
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
    const isFull = level === Known.times;
    const effort = isFull ? EFFORT.full : EFFORT.partial;
    const examples = drawExamples(replay.examples, level, effort.examples, random);
    if (examples.count < FEWEST_FITTED) return { networks: [], trees: [] };
    return {
      networks: [fitNetwork(examples, FEATURES_KNOWN[level], effort.steps, random)],
      trees: isFull ? [fitTrees(examples, TREES, random)] : [],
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
