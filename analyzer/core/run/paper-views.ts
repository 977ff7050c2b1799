import type { PaperViews } from '../../../contract/report/index.js';
import { sum } from '../../../support/arrays.js';
import { Tally } from '../../../support/sparse.js';
import type { Cluster } from '../cluster/index.js';
import type { Training, TrainingSplit } from '../forecasters/forecaster.js';
import { preferenceOf, replay } from '../forecasters/paper/preference.js';
import { preferredPaths } from '../forecasters/paper/preferred-paths.js';
import type { SiteText } from '../text/index.js';
import type { AnalysisContext } from './context.js';

export const CLUSTERS_SHOWN = 20;
const KEYWORDS_A_CLUSTER = 5;

export function paperViews(
  { traffic, graph, settings }: AnalysisContext,
  { period, clustering }: TrainingSplit,
  { vectors, words, fitness }: SiteText,
  { convergence, textPreference }: Training,
  largestGroup = '',
): PaperViews {
  const namesOf = (pages: readonly number[]): string[] => pages.map((page) => graph.names[page]);
  const tally = new Tally(words.length);
  const keywordsOf = ({ members }: Cluster): string[] => {
    for (const page of members.flatMap((walk) => [...period.walks.at(walk)])) {
      // The words of pages that everybody passes say little about one cluster.
      const rarity = Math.log(1 + period.sessions / period.counts.views[page]);
      for (let at = vectors.offsets[page]; at < vectors.offsets[page + 1]; at++)
        tally.add(vectors.items[at], rarity * vectors.values[at] * fitness[vectors.items[at]]);
    }
    return tally.drain(KEYWORDS_A_CLUSTER).map(([term]) => words[term]);
  };
  const choices = replay(traffic, period.sessions, graph.names.length, settings.parameters);
  const { of = largestGroup, keywords } = textPreference;
  return {
    clustering: {
      sessions: sum(clustering.clusters.map(({ members }) => members.length)),
      clusters: clustering.clusters.length,
      cut: clustering.cut,
      largest: clustering.clusters.slice(0, CLUSTERS_SHOWN).map((cluster) => ({
        sessions: cluster.members.length,
        medoid: namesOf(cluster.medoid),
        keywords: keywordsOf(cluster),
      })),
    },
    preferredPaths: preferredPaths(preferenceOf(choices, settings.parameters), graph.gone).map(
      ({ pages, preference }) => ({
        pages: namesOf(pages),
        preference,
      }),
    ),
    convergence,
    textPreference: keywords.length > 0 ? { of, keywords } : undefined,
  };
}
