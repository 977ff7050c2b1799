import type { Report } from '../../../contract/report/index.js';
import type { Intake } from '../../../contract/session.js';
import type { Snapshot } from '../../../contract/snapshot.js';
import type { CoverageInput } from '../traffic/coverage.js';
import type { Sampled } from '../traffic/sample.js';
import type { Model } from './model.js';

export interface RunInput extends Sampled, Omit<CoverageInput, 'traffic'> {
  snapshot?: Snapshot;
  site: Report['site'];
  keepParameters: readonly string[];
  intake?: Intake;
  /** Without its model, the last forecast goes unchecked and the groups are named afresh. */
  previous?: { report: Report; model?: Model };
  createdAt: number;
}
