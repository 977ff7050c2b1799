import type { SparseRows } from '../../../support/sparse.js';
import type { Traffic } from './index.js';
import { countSteps } from './steps.js';

/** What a site's owner knows without any model. */
export interface Counts {
  steps: SparseRows;
  /** By page. */
  views: Float32Array;
}

export function countTraffic(traffic: Traffic, sessions: number, pageCount: number): Counts {
  const views = new Float32Array(pageCount);
  for (let view = 0; view < traffic.views.offsets[sessions]; view++) views[traffic.views.items[view]]++;
  return { steps: countSteps(traffic, sessions, pageCount), views };
}
