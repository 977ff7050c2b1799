import type { Method } from '../../../contract/method.js';
import type { ForecasterName, Predictor } from '../../../contract/report/index.js';
import { colony } from './colony/index.js';
import { BASELINES } from './counting/index.js';
import type { Forecaster, Learner, NextPageModel } from './forecaster.js';
import { paper } from './paper/index.js';

export const LEARNERS: Record<Method, Learner> = { colony, paper };

export const FORECASTERS: Record<ForecasterName, Forecaster> = { ...LEARNERS, ...BASELINES };

/** Takes page names. A visit that has not begun is answered with the pages that clicks lead to most. */
export function predictorOf(forecaster: ForecasterName, model: NextPageModel): Predictor {
  const answer = FORECASTERS[forecaster].predictor(model);
  let popular: Predictor | undefined;
  return (visit, top) => {
    const pages = visit.filter((page, at) => page !== visit[at - 1]);
    return pages.length > 0
      ? answer(pages, top)
      : (popular ??= BASELINES.popularity.predictor(model))(pages, top);
  };
}
