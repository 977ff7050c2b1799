import { formatAfter, upgrade } from '../../../contract/formats.js';
import type { Method } from '../../../contract/method.js';
import { type PageRules, toKnownPage } from '../../../contract/page/index.js';
import { renamer, type Renaming } from '../../../contract/page/renaming.js';
import type { ForecasterName } from '../../../contract/report/index.js';
import { UserError } from '../../../support/errors.js';
import { pack, unpack } from '../../../support/packing.js';
import { LEARNERS } from '../forecasters/index.js';
import type { NextPageModel } from '../forecasters/predictors.js';
import type { GoalAhead } from '../goals/ahead.js';
import type { KnownGroup } from '../groups/identity.js';
import type { OutcomeModel } from '../outcomes/model.js';
import { MODEL_UPGRADES } from './model-upgrades.js';

/** What a run leaves for `predict`, for what-if and for the next run. */
export interface Model extends NextPageModel, Renaming {
  /** Whose `learned` it is. */
  method: Method;
  /** Who answers: the method, or a baseline that beat it. */
  forecaster: ForecasterName;
  /** How the site's URLs were turned into pages. */
  rules: PageRules;

  groups: KnownGroup[];
  /** What scales the figures of a what-if. */
  weeklySessions: number;
  /** What puts a what-if in conversions. */
  mainGoal?: GoalAhead;
  /** Older models have none. */
  outcomes?: OutcomeModel;
}

/** Gives the name that a URL or a page has in the model's run. One of another site stays as it is. */
export function pageNamer(model: Model): (url: string) => string {
  const known = new Set(model.graph.names);
  const nameOf = renamer(model);
  return (url) => {
    const page = toKnownPage(url, model.rules, (name) => known.has(name));
    return page === undefined ? url : nameOf(page);
  };
}

export function packModel(model: Model): Uint8Array {
  return pack({ format: formatAfter(MODEL_UPGRADES), ...model });
}

/** Opens a model of any format so far, or throws a UserError that says why it cannot. */
export function unpackModel(bytes: Uint8Array): Model {
  try {
    const model = upgrade<Model>('The model', unpack(bytes), MODEL_UPGRADES);
    return { ...model, learned: LEARNERS[model.method].restore?.(model.learned) ?? model.learned };
  } catch (cause) {
    if (cause instanceof UserError) throw cause;
    throw new UserError(
      'The model is damaged or is not one of Trailcast\'s; run "trailcast analyze" again.',
      { cause },
    );
  }
}
