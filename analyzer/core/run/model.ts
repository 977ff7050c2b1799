import type { PageRules } from '../../../contract/page/index.js';
import type { Forecaster, Predictor } from '../../../contract/report/index.js';
import { UserError } from '../../../support/errors.js';
import { pack, unpack } from '../../../support/packing.js';
import type { SparseRows } from '../../../support/sparse.js';
import { Colony, type ColonyModel } from '../forecasters/colony/colony.js';
import { countingPredictors, type Counts, tablePredictor } from '../forecasters/counting/index.js';
import type { PaperAnts } from '../forecasters/paper/train.js';
import type { KnownGroup } from '../groups/identity.js';
import type { SiteGraph } from '../traffic/site-graph.js';

const FORMAT = 1;

/** What a method has learnt. */
export type Learning =
  | { method: 'colony'; colony: ColonyModel }
  | { method: 'paper'; ants: PaperAnts; /** Ling et al.'s, by page. */ preference: SparseRows };

/** All that answering "where next?" needs. */
export interface NextPageModel {
  graph: Pick<SiteGraph, 'names' | 'gone'>;
  counts: Counts;
  learning: Learning;
  /** Who answers: the method, or a baseline that beat it. */
  forecaster: Forecaster;
}

export interface Model extends NextPageModel {
  /** How the site's URLs were turned into pages. */
  rules: PageRules;
  groups: KnownGroup[];
  /** What scales the figures of a what-if. */
  weeklySessions: number;
}

export function packModel(model: Model): Uint8Array {
  return pack({ format: FORMAT, ...model });
}

export function unpackModel(bytes: Uint8Array): Model {
  let model: Model & { format?: unknown };
  try {
    model = unpack(bytes) as typeof model;
  } catch {
    throw new UserError('The model is damaged or is not one of Trailcast\'s; run "trailcast analyze" again.');
  }
  if (model.format === FORMAT) return model;
  throw new UserError(
    'The model was written by another version of Trailcast; upgrade, or run "trailcast analyze" again.',
  );
}

function answererOf({ graph, counts, learning, forecaster }: NextPageModel): Predictor {
  if (forecaster === 'transitions' || forecaster === 'popularity')
    return countingPredictors(graph, counts)[forecaster];
  if (learning.method === 'paper')
    return tablePredictor(graph, counts, { rows: learning.preference, rowTotal: () => 1 });
  const colony = new Colony(learning.colony);
  return (visit, top) => colony.predict(visit, top);
}

/** Takes page names. A visit that has not begun is answered with the pages that clicks lead to most. */
export function predictorOf(model: NextPageModel): Predictor {
  const answer = answererOf(model);
  let popular: Predictor | undefined;
  return (visit, top) => {
    const pages = visit.filter((page, at) => page !== visit[at - 1]);
    return pages.length > 0
      ? answer(pages, top)
      : (popular ??= tablePredictor(model.graph, model.counts))(pages, top);
  };
}
