import { firstWhere, indices } from '../../../../support/arrays.js';
import type { TaskRunner } from '../../run/task-runner.js';
import type { ColonyModel } from './colony.js';
import type { Examples } from './encoding.js';
import type { TimeSlice } from './examples.js';
import { type Family, FEATURE_NAMES } from './features.js';
import type { Fitted } from './fit.js';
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

export async function trainColony(
  data: TrainingData,
  holdoutStart: number,
  { seed, without }: { seed: number; without: readonly Family[] },
  runner: TaskRunner,
): Promise<TrainedColony> {
  const slices = planSlices(data.columns.views, holdoutStart);
  const examples = await runner.shareOut('Following real clicks', slices, 1, (part) =>
    runner.run('extractExamples', { data, slices: part, seed, without }),
  );
  const fit = (stage: string, from: Fitted[], seenExamples: Examples[]): Promise<Fitted[]> => {
    const clicks = seenExamples.reduce((total, { firstRow }) => total + firstRow.length - 1, 0);
    const passes =
      Math.min(MOST_PASSES, Math.max(PASSES, LEAST_CLICKS_SEEN / clicks)) / (from.length > 0 ? 3 : 1);
    return runner.shareOut(stage, indices(FITS), FITS, async ([index]) => [
      await runner.run('fitWeights', {
        examples: seenExamples,
        from: from.at(index)?.weights,
        passes,
        seed: seed * FITS + index,
      }),
    ]);
  };
  const holdout = await fit(
    'Training the colony',
    [],
    examples.filter((_, index) => slices[index].to <= holdoutStart),
  );
  const sessions = data.columns.start.length;
  const final = holdoutStart < sessions ? await fit('Adding the latest visits', holdout, examples) : holdout;
  const modelOf = (fits: Fitted[], laid: number): ColonyModel => ({
    data,
    sessions: laid,
    weights: fits.map(({ weights }) => weights),
    features: FEATURE_NAMES,
    without,
  });
  return { holdout: modelOf(holdout, holdoutStart), final: modelOf(final, sessions), loss: holdout[0].loss };
}
