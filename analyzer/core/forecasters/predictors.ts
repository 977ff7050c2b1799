import type { ForecasterName, Predictor } from '../../../contract/report/index.js';
import { memoizeText } from '../../../support/memo.js';
import type { SparseRows } from '../../../support/sparse.js';
import type { Counts } from '../traffic/counts.js';
import type { SiteGraph } from '../traffic/site-graph.js';
import { Colony, type ColonyModel } from './colony/colony.js';
import { tablePredictor, transitionPredictor } from './counting/table.js';

const REMEMBERED_CHARACTERS = 300_000;
const MOST_REMEMBERED = 20;

/** All that answering "where next?" needs. */
export interface NextPageModel<Learned = unknown> {
  graph: Pick<SiteGraph, 'names' | 'gone'>;
  counts: Counts;
  /** Plain data, which is stored with the model. */
  learned: Learned;
}

/** Each method answers from what it learned. The last two are plain counting, which every method is scored beside. */
const PREDICTORS: Record<ForecasterName, (model: NextPageModel<never>) => Predictor> = {
  colony({ learned }: NextPageModel<ColonyModel>) {
    const colony = Colony.of(learned);
    return (visit, top) => colony.predict(visit, top);
  },
  paper: ({ graph, counts, learned }: NextPageModel<{ preference: SparseRows }>) =>
    tablePredictor(graph, counts, { rows: learned.preference, rowTotal: () => 1 }),
  transitions: ({ graph, counts }) => transitionPredictor(graph, counts),
  popularity: ({ graph, counts }) => tablePredictor(graph, counts),
};

/** Takes page names. A visit that has not begun is answered with the pages that clicks lead to most. */
export function predictorOf(forecaster: ForecasterName, model: NextPageModel): Predictor {
  const answer = PREDICTORS[forecaster](model as NextPageModel<never>);
  let popular: Predictor | undefined;
  // Most visits are short, and so are asked about again and again.
  const answerShort = memoizeText((question) => {
    const [top, ...pages] = JSON.parse(question) as [number, ...string[]];
    return answer(pages, top);
  }, REMEMBERED_CHARACTERS);
  return (visit, top) => {
    const pages = visit.filter((page, at) => page !== visit[at - 1]);
    if (pages.length === 0) return (popular ??= tablePredictor(model.graph, model.counts))(pages, top);
    if (pages.length > 2 || !(top <= MOST_REMEMBERED)) return answer(pages, top);
    return answerShort(JSON.stringify([top, ...pages])).map((prediction) => ({ ...prediction }));
  };
}
