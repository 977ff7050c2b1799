import { firstWhere, indices } from '../../../../support/arrays.js';
import type { Crew } from '../../run/task-runner.js';
import type { ColonyModel } from './colony.js';
import type { Choices } from './encoding.js';
import type { Period } from './examples.js';
import type { Family } from './features.js';
import type { Fitted } from './fit.js';
import type { Ground } from './training-data.js';

/** The weights are few, so more clicks than this only cost time. All visits still lay trails. */
const CLICKS_FITTED = 60_000;
const PERIODS = 10;
/** The first visits find no trails to choose by. */
const WARM_UP = 0.2;
const FITS = 2;
const PASSES = 3;
/** Small sites go over their clicks more often, up to this many times or clicks in all. */
const MOST_PASSES = 10;
const LEAST_CLICKS_SEEN = 40_000;

export interface TrainedColony {
  /** Knows nothing of the sessions from the trial's start on. */
  trial: ColonyModel;
  final: ColonyModel;
  surprise: number[];
}

/** Periods of about the same number of views. None spans the start of the trial. */
function planPeriods({ offsets, items }: Ground['footprints']['views'], trialStart: number): Period[] {
  const sessionAt = (share: number): number =>
    firstWhere(offsets.length, (session) => offsets[session] >= share * items.length);
  const evenBounds = indices(PERIODS + 1).map((period) =>
    sessionAt(WARM_UP + ((1 - WARM_UP) * period) / PERIODS),
  );
  const bounds = [...new Set([...evenBounds, trialStart])]
    .filter((session) => session > 0)
    .sort((a, b) => a - b);
  const share = CLICKS_FITTED / (items.length * (1 - WARM_UP));
  return bounds.slice(1).map((to, index) => ({ from: bounds[index], to, share }));
}

export async function trainColony(
  ground: Ground,
  trialStart: number,
  { seed, without }: { seed: number; without: readonly Family[] },
  crew: Crew,
): Promise<TrainedColony> {
  const periods = planPeriods(ground.footprints.views, trialStart);
  const lessons = await crew.shareOut('Following real clicks', periods, 1, (part) =>
    crew.run('readLessons', { ground, periods: part, seed, without }),
  );
  const fit = (stage: string, from: Fitted[], learnt: Choices[]): Promise<Fitted[]> => {
    const clicks = learnt.reduce((total, { firstRow }) => total + firstRow.length - 1, 0);
    const passes =
      Math.min(MOST_PASSES, Math.max(PASSES, LEAST_CLICKS_SEEN / clicks)) / (from.length > 0 ? 3 : 1);
    return crew.shareOut(stage, indices(FITS), FITS, async ([index]) => [
      await crew.run('fitWeights', {
        lessons: learnt,
        from: from.at(index)?.weights,
        passes,
        seed: seed * FITS + index,
      }),
    ]);
  };
  const trial = await fit(
    'Training the colony',
    [],
    lessons.filter((_, index) => periods[index].to <= trialStart),
  );
  const sessions = ground.footprints.start.length;
  const final = trialStart < sessions ? await fit('Adding the latest visits', trial, lessons) : trial;
  const modelOf = (fits: Fitted[], laid: number): ColonyModel => ({
    ground,
    sessions: laid,
    weights: fits.map(({ weights }) => weights),
    without,
  });
  return { trial: modelOf(trial, trialStart), final: modelOf(final, sessions), surprise: trial[0].surprise };
}
