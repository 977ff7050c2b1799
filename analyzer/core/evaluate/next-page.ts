import type { ForecasterName, Predictor } from '../../../contract/report/index.js';
import { type NextPageModel, predictorOf } from '../forecasters/predictors.js';
import { NO_PARENT, type Traffic } from '../traffic/index.js';
import { calibrationError } from './statistics.js';

const TOP = 20;
const CLICKS_A_SESSION = 20;

/** A visit so far, and the page that it went on to. Without one, it left. */
interface Question {
  visit: string[];
  next?: string;
}

/** By session. */
export function questionsOf({ views, parent, pages }: Traffic, sessions: readonly number[]): Question[][] {
  return sessions.map((session) => {
    const [first, end] = [views.offsets[session], views.offsets[session + 1]];
    const paths: string[][] = [];
    const questions: Question[] = [];
    for (let view = first; view < Math.min(end, first + 1 + CLICKS_A_SESSION); view++) {
      const visit = parent[view] === NO_PARENT ? [] : paths[parent[view] - first];
      const next = pages.names[views.items[view]];
      if (visit.length > 0) questions.push({ visit, next });
      paths.push([...visit, next]);
      if (view === end - 1) questions.push({ visit: paths[view - first] });
    }
    return questions;
  });
}

export interface NextPageScores {
  /** These three are sums, for each session that clicked. */
  clicks: number[];
  hits: number[];
  reciprocalRanks: number[];
  /** Of the likeliest next page, at every view: leaving counts against it. */
  calibrationError: number;
}

export interface Examination {
  forecasters: readonly ForecasterName[];
  model: NextPageModel;
  questions: readonly Question[][];
}

/** By forecaster. */
export function scoreNextPages({ forecasters, model, questions }: Examination): NextPageScores[] {
  return forecasters.map((forecaster) => scorePredictor(predictorOf(forecaster, model), questions));
}

function scorePredictor(predictor: Predictor, sessions: readonly Question[][]): NextPageScores {
  const scores = { clicks: [] as number[], hits: [] as number[], reciprocalRanks: [] as number[] };
  const claims: { probability: number; happened: boolean }[] = [];
  for (const questions of sessions) {
    const ranks = questions.flatMap(({ visit, next }) => {
      const predictions = predictor(visit, TOP);
      const rank = predictions.findIndex(({ url }) => url === next) + 1 || Infinity;
      if (predictions.length > 0)
        claims.push({ probability: predictions[0].probability, happened: rank === 1 });
      return next === undefined ? [] : [rank];
    });
    if (ranks.length === 0) continue;
    scores.clicks.push(ranks.length);
    scores.hits.push(ranks.filter((rank) => rank === 1).length);
    scores.reciprocalRanks.push(ranks.reduce((total, rank) => total + 1 / rank, 0));
  }
  return { ...scores, calibrationError: calibrationError(claims) };
}
