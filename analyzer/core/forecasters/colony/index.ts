import { firstWhere } from '../../../../support/arrays.js';
import type { Learner } from '../forecaster.js';
import { type ColonyModel } from './colony.js';
import { FEATURE_NAMES } from './features.js';
import { alignWeights } from './network.js';
import { trainColony } from './train.js';
import { sessionColumnsOf, type TrainingData } from './training-data.js';

/** The colony's trails come from at most this many of the latest views. */
export const TRAIL_VIEWS = 1_500_000;

export const colony: Learner<ColonyModel> = {
  yieldsToCounting: true,

  async train({ traffic, graph, runner, settings }, { splits, text, findings }, last) {
    const { groupOfSession, interests } = findings;
    const { offsets } = traffic.views;
    const holdoutStart = (splits.holdout ?? splits.final).period.sessions;
    const first = firstWhere(
      holdoutStart,
      (session) => offsets[holdoutStart] - offsets[session] <= TRAIL_VIEWS,
    );
    const data: TrainingData = {
      graph,
      text: {
        vectors: text.vectors,
        similar: text.similar,
        mentions: text.mentions,
        termCount: text.stems.length,
      },
      columns: sessionColumnsOf(traffic, groupOfSession, first),
      appeal: interests.map(({ appeal }) => appeal),
    };
    const { holdout, final, loss } = await trainColony(data, holdoutStart - first, settings, runner, last);
    const [{ confirmed, terms }] = interests;
    const keywords = terms.map(({ term, weight }) => ({ word: text.words[term], before: 0, after: weight }));
    return {
      holdout: splits.holdout && { learned: holdout },
      final: { learned: final },
      convergence: { measure: 'surprise', values: loss },
      textPreference: { keywords: confirmed ? keywords : [] },
    };
  },

  restore: (learned) => ({
    ...learned,
    weights: learned.weights.map((fit) => alignWeights(fit, learned.features)),
    features: FEATURE_NAMES,
    // Weights that lack a feature are a poor start for it.
    headStart: String(learned.features) === String(FEATURE_NAMES) ? learned.headStart : undefined,
  }),

  colonyOf: (learned) => learned,
};
