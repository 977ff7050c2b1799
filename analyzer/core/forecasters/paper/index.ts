import { indices, largest } from '../../../../support/arrays.js';
import type { SparseRows } from '../../../../support/sparse.js';
import type { AnalysisContext } from '../../run/context.js';
import type { SiteText } from '../../text/index.js';
import type { Learner, TrainingSplit } from '../forecaster.js';
import { preferenceOf, replay } from './preference.js';
import { type PaperAnts, releaseAnts, trainAnts } from './train.js';

const KEYWORDS_CHARTED = 200;

interface PaperModel {
  /** Loyola et al.'s. */
  ants: PaperAnts;
  /** Ling et al.'s, by page. */
  preference: SparseRows;
}

async function trainOn(
  context: AnalysisContext,
  { period, clustering }: TrainingSplit,
  text: SiteText,
  stage: string,
) {
  const { traffic, graph, settings } = context;
  const { before, ...ants } = await trainAnts(context, period, text, clustering, stage);
  const { journeys, convergence } = await releaseAnts(context, period, text, ants);
  const choices = replay(traffic, period.sessions, graph.names.length, settings.parameters);
  const learned = { ants, preference: preferenceOf(choices, settings.parameters) };
  return { learned, artificialSessions: journeys, convergence, before };
}

/** The two papers as they were published, which is why it is shown even where counting beats it. */
export const paper: Learner<PaperModel> = {
  yieldsToCounting: false,
  trainsOnClusters: true,

  async train(context, { splits, text }) {
    const holdout =
      splits.holdout && (await trainOn(context, splits.holdout, text, 'Training ants for the trial'));
    const final = await trainOn(context, splits.final, text, 'Training ants');
    const { ants, keywords } = final.learned.ants;
    const after = ants.at(0)?.preference ?? [];
    const charted = largest(indices(after.length), KEYWORDS_CHARTED, (keyword) => after[keyword]);
    return {
      holdout,
      final,
      convergence: { measure: 'similarity', values: final.convergence },
      textPreference: {
        of: 'the largest cluster',
        keywords: charted.map((keyword) => ({
          word: keywords[keyword].word,
          before: final.before[0][keyword],
          after: after[keyword],
        })),
      },
    };
  },

  walkAgain: async (context, period, text, { ants }) =>
    (await releaseAnts(context, period, text, ants)).journeys,
};
