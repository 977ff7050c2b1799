import { Counter } from '../support/counter.js';
import type { Intake } from './session.js';

/** Raw counts, which can be added up. */
export interface IntakeCounts {
  /** What was left out, by reason. */
  dropped: Counter;
  /** By dropped query parameter: views of pages on which it took several values. */
  parameters: Counter;
  warnings: Set<string>;
}

/** What refused beacons named, commonest first. */
export interface Strays {
  /** Where the site's tag ran, other than on the site. */
  otherOrigins: { name: string; events: number }[];
  /** What `data-site` said on the site's pages, other than its name. */
  otherNames: { name: string; events: number }[];
}

const MANY_VIEWS = 20;
const MAX_PARAMETERS_NAMED = 10;

export const noIntake = (): IntakeCounts => ({
  dropped: new Counter(),
  parameters: new Counter(),
  warnings: new Set(),
});

export function toIntake({ dropped, parameters, warnings }: IntakeCounts): Intake {
  return {
    dropped: dropped.toRecord(),
    droppedParameters: parameters
      .largestFirst()
      .filter(([, views]) => views >= MANY_VIEWS)
      .slice(0, MAX_PARAMETERS_NAMED)
      .map(([name, views]) => ({ name, views })),
    warnings: [...warnings],
  };
}

/** Who has seen a sealed page, each as a keyed hash, and the name that it gets once they are many. */
export interface Sighting {
  sealed: string;
  realName: string;
  witnesses: Set<string>;
}
