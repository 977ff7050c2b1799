import type { Method } from '../../../contract/method.js';
import type { ForecasterName, Predictor } from '../../../contract/report/index.js';
import { memoizeText } from '../../../support/memo.js';
import { colony } from './colony/index.js';
import { BASELINES } from './counting/index.js';
import type { Forecaster, Learner, NextPageModel } from './forecaster.js';
import { paper } from './paper/index.js';

const REMEMBERED_CHARACTERS = 300_000;
const MOST_REMEMBERED = 20;

export const LEARNERS: Record<Method, Learner> = { colony, paper };

export const FORECASTERS: Record<ForecasterName, Forecaster> = { ...LEARNERS, ...BASELINES };

/** Takes page names. A visit that has not begun is answered with the pages that clicks lead to most. */
export function predictorOf(forecaster: ForecasterName, model: NextPageModel): Predictor {
  const answer = FORECASTERS[forecaster].predictor(model);
  let popular: Predictor | undefined;
  // Most visits are short, and so are asked about again and again.
  const answerShort = memoizeText((question) => {
    const [top, ...pages] = JSON.parse(question) as [number, ...string[]];
    return answer(pages, top);
  }, REMEMBERED_CHARACTERS);
  return (visit, top) => {
    const pages = visit.filter((page, at) => page !== visit[at - 1]);
    if (pages.length === 0) return (popular ??= BASELINES.popularity.predictor(model))(pages, top);
    if (pages.length > 2 || !(top <= MOST_REMEMBERED)) return answer(pages, top);
    return answerShort(JSON.stringify([top, ...pages])).map((prediction) => ({ ...prediction }));
  };
}
