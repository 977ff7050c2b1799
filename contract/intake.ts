import type { Intake } from './session.js';

/** Raw counts, which can be added up. */
export interface IntakeCounts {
  dropped: Map<string, number>;
  /** By dropped query parameter: views of pages on which it took several values. */
  parameters: Map<string, number>;
  warnings: Set<string>;
}

const MANY_VIEWS = 20;
const MAX_PARAMETERS_NAMED = 10;

const largestFirst = (counts: Map<string, number>) =>
  [...counts].sort(([a, countOfA], [b, countOfB]) => countOfB - countOfA || (a < b ? -1 : 1));

export function toIntake({ dropped, parameters, warnings }: IntakeCounts): Intake {
  return {
    dropped: Object.fromEntries(largestFirst(dropped)),
    droppedParameters: largestFirst(parameters)
      .filter(([, views]) => views >= MANY_VIEWS)
      .slice(0, MAX_PARAMETERS_NAMED)
      .map(([name, views]) => ({ name, views })),
    warnings: [...warnings],
  };
}
