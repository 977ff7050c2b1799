import { firstWhere, indices } from '../../../../support/arrays.js';
import type { AnalysisSettings } from '../../run/settings.js';
import type { TaskRunner } from '../../run/task-runner.js';
import type { ColonyModel, HeadStart } from './colony.js';
import type { Examples } from './encoding.js';
import type { TimeSlice } from './examples.js';
import { FEATURE_NAMES } from './features.js';

import type { TrainingData } from './training-data.js';

/** The weights are few, so more clicks than this only cost time. All visits still lay trails. */
const CLICKS_FITTED = 60_000;
const SLICES = 8;
/** The first visits find no trails to choose by. */
const WARM_UP = 0.2;
const FITS = 2;
const PASSES = 3;
/** Small sites go over their clicks more often, up to this many times or clicks in all. */
const MOST_PASSES = 10;
const LEAST_CLICKS_SEEN = 40_000;

/** A run that goes on from the last one's weights fits only so many of the latest clicks, in two slices. */
const CLICKS_ADDED = 12_000;
/** A site with fewer views is fitted afresh in little more time. */
const FEWEST_VIEWS_TO_GO_ON = 30_000;
/** Then the weights start afresh, so that nothing outlasts the window for good. */
const MOST_RUNS_IN_A_ROW = 30;

export interface TrainedColony {
  /** Knows nothing of the sessions from the holdout's start on. */
  holdout: ColonyModel;
  final: ColonyModel;
  loss: number[];
}

/** Slices of about the same number of views. None spans the start of the holdout. */
function planSlices({ offsets, items }: TrainingData['columns']['views'], holdoutStart: number): TimeSlice[] {
  const sessionAt = (share: number): number =>
    firstWhere(offsets.length, (session) => offsets[session] >= share * items.length);
  const evenBounds = indices(SLICES + 1).map((slice) =>
    sessionAt(WARM_UP + ((1 - WARM_UP) * slice) / SLICES),
  );
  const bounds = [...new Set([...evenBounds, holdoutStart])]
    .filter((session) => session > 0)
    .sort((a, b) => a - b);
  const share = CLICKS_FITTED / (items.length * (1 - WARM_UP));
  return bounds.slice(1).map((to, index) => ({ from: bounds[index], to, share }));
}

/** The holdout, and up to twice as many sessions before it. */
function planLatestSlices({ offsets }: TrainingData['columns']['views'], holdoutStart: number): TimeSlice[] {
  const end = offsets.length - 1;
  const from = Math.max(holdoutStart >> 1, 3 * holdoutStart - 2 * end);
  const share = CLICKS_ADDED / (offsets[end] - offsets[from]);
  return [
    { from, to: holdoutStart, share },
    { from: holdoutStart, to: end, share },
  ];
}

function headStartFrom(
  last: ColonyModel | undefined,
  { start, views }: TrainingData['columns'],
  holdoutStart: number,
  { seed, without }: Pick<AnalysisSettings, 'seed' | 'without'>,
): HeadStart | undefined {
  const headStart = last?.headStart;
  if (headStart?.seed !== seed || String(last!.without) !== String(without)) return undefined;
  const isWorthIt = views.items.length >= FEWEST_VIEWS_TO_GO_ON && headStart.runs < MOST_RUNS_IN_A_ROW;
  return isWorthIt && headStart.before <= start[holdoutStart] ? headStart : undefined;
}

export async function trainColony(
  data: TrainingData,
  holdoutStart: number,
  settings: Pick<AnalysisSettings, 'seed' | 'without'>,
  runner: TaskRunner,
  last?: ColonyModel,
): Promise<TrainedColony> {
  const { seed, without } = settings;
  const { views, start } = data.columns;
  const headStart = headStartFrom(last, data.columns, holdoutStart, settings);
  const slices = (headStart ? planLatestSlices : planSlices)(views, holdoutStart);
  const examples = await runner.shareOut('Following real clicks', slices, 1, (part) =>
    runner.run('extractExamples', { data, slices: part, seed, without }),
  );
  const fit = (stage: string, from: Float64Array[], seenExamples: Examples[]) => {
    const clicks = seenExamples.reduce((total, { firstRow }) => total + firstRow.length - 1, 0);
    const passes =
      Math.min(MOST_PASSES, Math.max(PASSES, LEAST_CLICKS_SEEN / clicks)) / (from.length > 0 ? 3 : 1);
    return runner.shareOut(stage, indices(FITS), FITS, async ([index]) => [
      await runner.run('fitWeights', {
        examples: seenExamples,
        from: from.at(index),
        passes,
        seed: seed * FITS + index,
      }),
    ]);
  };
  const fitted = await fit(
    'Training the colony',
    headStart?.weights ?? [],
    examples.filter((_, index) => slices[index].to <= holdoutStart),
  );
  const holdout = fitted.map(({ weights }) => weights);
  const modelOf = (weights: Float64Array[], sessions: number): ColonyModel => ({
    data,
    sessions,
    weights,
    features: FEATURE_NAMES,
    without,
  });
  const trained = { holdout: modelOf(holdout, holdoutStart), loss: fitted[0].loss };
  if (holdoutStart === start.length) return { ...trained, final: trained.holdout };
  const final = await fit('Adding the latest visits', holdout, examples);
  return {
    ...trained,
    final: {
      ...modelOf(
        final.map(({ weights }) => weights),
        start.length,
      ),
      // A visit that began in the same millisecond as the holdout's first may have been fitted.
      headStart: {
        weights: holdout,
        before: Math.max(start[holdoutStart], start[holdoutStart - 1] + 1),
        seed,
        runs: headStart ? headStart.runs + 1 : 0,
      },
    },
  };
}
