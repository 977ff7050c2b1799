import { indices } from '../../../../support/arrays.js';
import { Interner } from '../../../../support/interner.js';
import type { Clustering } from '../../cluster/index.js';
import type { AnalysisContext } from '../../run/context.js';
import type { SiteText } from '../../text/index.js';
import type { Period } from '../../traffic/period.js';
import { walkableSteps } from '../../traffic/steps.js';
import type { AntGraph, Nest } from './ant-graph.js';
import { importantKeywords, type Keyword, keywordVectors } from './keywords.js';
import type { Released } from './release.js';

/** Enough pieces of work for a progress bar to move. */
const PROGRESS_STEPS = 20;

/** The trained ants, by name, so that they can be released on a later crawl. */
export interface PaperAnts {
  keywords: Keyword[];
  ants: { entries: string[]; preference: Float32Array }[];
}

export function antGraphOf(
  { graph, settings }: AnalysisContext,
  period: Period,
  text: SiteText,
  keywords: readonly Keyword[],
): AntGraph {
  return {
    neighbours: walkableSteps(graph, period.counts.steps),
    vectors: keywordVectors(text, keywords),
    keywordCount: keywords.length,
    parameters: settings.parameters,
    seed: settings.seed,
  };
}

export function nestsOf(
  { graph, settings }: AnalysisContext,
  { walks }: Period,
  { clusters }: Clustering,
): Nest[] {
  return clusters.slice(0, settings.parameters.clusters).map(({ members, medoid }, cluster) => ({
    cluster,
    medoid,
    entries: members.map((walk) => walks.at(walk)[0]),
    steps: members.flatMap((walk) => {
      const pages = walks.at(walk);
      return indices(pages.length - 1).map((at) => pages[at] * graph.names.length + pages[at + 1]);
    }),
  }));
}

/** Trains one ant for each cluster. Also gives each μ as it started. */
export async function trainAnts(
  context: AnalysisContext,
  period: Period,
  text: SiteText,
  clustering: Clustering,
  stage: string,
): Promise<PaperAnts & { before: Float32Array[] }> {
  const { runner, graph, settings } = context;
  const keywords = importantKeywords(text, period.counts.views, settings.parameters);
  const antGraph = antGraphOf(context, period, text, keywords);
  const nests = nestsOf(context, period, clustering);
  const learned = await runner.shareOut(stage, nests, PROGRESS_STEPS, (part) =>
    runner.run('learnPreferences', { antGraph, nests: part }),
  );
  return {
    keywords,
    ants: nests.map(({ entries }, ant) => ({
      entries: entries.map((page) => graph.names[page]),
      preference: learned[ant].after,
    })),
    before: learned.map(({ before }) => before),
  };
}

/** Releases trained ants on today's graph, with the vocabulary that they were trained on. */
export async function releaseAnts(
  context: AnalysisContext,
  period: Period,
  text: SiteText,
  { keywords, ants }: PaperAnts,
): Promise<Released> {
  const { names, gone } = context.graph;
  const pages = new Interner(names);
  const placed = ants.map(({ entries, preference }) => ({
    entries: entries
      .map((page) => pages.find(page))
      .filter((page): page is number => page !== undefined && !gone[page]),
    preference,
  }));
  const antGraph = antGraphOf(context, period, text, keywords);
  return context.runner.run('release', {
    antGraph,
    ants: placed.filter(({ entries }) => entries.length > 0),
  });
}
