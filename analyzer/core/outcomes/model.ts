import type { Goal } from '../../../contract/goal.js';
import type { OutcomeForecaster } from '../../../contract/report/index.js';
import type { Lists } from '../../../support/sparse.js';
import { PLACES } from './cues.js';
import { FEATURE_NAMES } from './features.js';
import type { LearnedOutcome } from './forecast.js';

/** A stored model's numbers mean something only to code with the same cues and features, in the same order. */
export const LAYOUT = [...PLACES.map(({ kind }) => kind), ...FEATURE_NAMES].join(' ');

export interface QuestionModel {
  /** Without one, the question is whether the visit leaves. */
  goal?: Pick<Goal, 'name' | 'target'>;
  /** Who answers: the trails, or counting where that clearly won on the holdout. */
  forecaster: OutcomeForecaster;
  learned: LearnedOutcome;
}

/** The outcome forecast's part of a stored model. */
export interface OutcomeModel {
  layout: string;
  /** By page of the site's graph. */
  topics: Lists;
  /** The patterns of the sections that it learned by. */
  sections: string[];
  /** Leaving is first, and the goals follow in their order. */
  questions: QuestionModel[];
}

/** A model may have been stored without outcomes, or with those of other code. */
export const isUsable = (model: OutcomeModel | undefined): model is OutcomeModel => model?.layout === LAYOUT;
